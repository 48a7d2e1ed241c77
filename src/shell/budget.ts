import { DobermanError } from "../core/errors.ts";

const MAX_STEPS = 150_000;

/** Bounds the work of reading one call. A step is about what one short command costs. */
export class Budget {
  private steps = 0;

  spend(steps: number): void {
    if ((this.steps += steps) > MAX_STEPS) {
      throw new DobermanError(`The call takes more than the limit of ${MAX_STEPS} steps to read. Split it up.`);
    }
  }

  get halfSpent(): boolean {
    return this.steps > MAX_STEPS / 2;
  }
}
