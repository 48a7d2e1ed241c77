import { below } from "../core/canonical.ts";
import type { CommandRule } from "../core/command-rule.ts";
import type { Effect, RuledEffect, SendEffect, Target } from "../core/effects.ts";
import { wildcard } from "../core/glob.ts";
import { MAX_COMMAND_BYTES } from "../core/limits.ts";
import type { Policy } from "../core/policy.ts";
import { basename } from "../core/posix.ts";
import type { World } from "../core/world.ts";
import { isListed, isSecretStore } from "../policy/paths.ts";
import { Budget } from "../shell/budget.ts";
import type { Site } from "../shell/scope.ts";
import { EMPTY, joined, literal, originsOf, UNKNOWN, unknown, type Value, withText } from "../shell/value.ts";
import { destinationOf } from "./destination.ts";
import { expandGlob, knownFolder, target } from "./targets.ts";

const MAX_ENTRIES = 60_000;
const MAX_TRACKED = 100;
const STEPS_PER_PATH = 5;
const STEPS_PER_GIT_QUESTION = 1500;
const STREAM =
  /^\/dev\/(null|zero|u?random|std(in|out|err)|full|tty|(fd|pts)\/\d+)$|^\/proc\/self\/fd\/\d$|^-?$|^nul$/i;
const SOCKET = /^\/dev\/(?:tcp|udp)\/([^/]+)/;

export type Outbound = Pick<SendEffect, "channel" | "destination"> & Partial<SendEffect>;

/** Collects the effects of one call, and remembers the files that the call itself makes. */
export class Recorder {
  readonly effects: Effect[] = [];
  readonly texts: string[] = [];
  private readonly written = new Map<string, Value>();
  private readonly links = new Map<string, string>();
  private readonly moves = new Map<string, Target>();
  private readonly folders = new Set<string>();
  private readonly seen = new Set<string>();
  private readonly entries = { left: MAX_ENTRIES, listed: new Set<string>() };
  readonly budget = new Budget();
  readonly world: World;

  constructor(world: World, readonly policy: Policy) {
    const git: World["git"] = (dir, args) => {
      if (this.isFirst(`git ${dir} ${args}`)) this.budget.spend(STEPS_PER_GIT_QUESTION);
      return world.git(dir, args);
    };
    this.world = { ...world, git };
  }

  /** What a word names. A pattern that matches nothing stays as it is, so that its name is still judged. */
  targets(path: Value, site: Site, keepLink = false): Target[] {
    const full = this.fullPath(path, site);
    this.budget.spend(STEPS_PER_PATH + full.length / 20);
    if (full.includes(UNKNOWN)) return [this.locate(full.replaceAll(UNKNOWN, "_"), "unknown")];
    if (!path.glob && !site.cwd.includes("*")) return [this.locate(full, "literal", keepLink)];
    const matches = expandGlob(full, this.world, this.entries)
      ?.filter((match) => !path.except?.some((left) => wildcard(left, match)));
    if (!matches) return [this.locate(knownFolder(full, true), "unknown")];
    return (matches.length ? matches : [full]).map((match) => this.locate(match, "pattern", keepLink));
  }

  /** With `quietly`, the content is used but not shown to the agent. */
  read(path: Value, site: Site, quietly = site.lenient): Value {
    if (path.piped) return path.piped;
    if (STREAM.test(path.text)) return EMPTY;
    if (SOCKET.test(path.text)) return this.socket(path, EMPTY);
    // Walking a whole tree is too slow for every search; the name is what matters.
    const deep = path.glob && path.text.includes("**/");
    const found = this.targets(deep ? literal(path.text.replace(/\*\*\//g, "").replace(/\*$/, "")) : path, site);
    const values = found.map((target): Value => {
      const made = this.written.get(target.absolute);
      if (made) return made;
      const isFolder = this.world.files.kind(target.absolute) === "folder";
      const secret = isSecretStore(target, this.world.place) && !(isFolder && target.zone === "repo");
      const folder = isFolder || !!deep;
      const guarded = isListed("own-secrets", target, this.world.place) ||
        below(this.world.place.configDir, target.absolute) !== null;
      if ((!quietly || guarded) && (secret || !site.remote)) this.once({ kind: "read", target, secret, folder });
      const file = target.certainty === "unknown" || site.remote ? undefined : target.absolute;
      return { text: UNKNOWN, origins: secret ? ["file", "secret"] : ["file"], file };
    });
    return values.length === 1 ? values[0] : unknown(...values);
  }

  write(path: Value, site: Site, content: Value = unknown(), append = false): void {
    if (STREAM.test(path.text)) return;
    if (SOCKET.test(path.text)) return void this.socket(path, content);
    if (site.remote && !path.text.startsWith("/dev/")) return;
    // Putting git's copy over a file discards its edits.
    if (content.committed && !append && this.targets(path, site)[0].zone === "repo") this.delete(path, site);
    for (const target of this.targets(path, site)) {
      const exists = this.world.files.kind(target.absolute) !== undefined;
      const before = this.written.get(target.absolute) ?? (exists ? literal("\n") : EMPTY);
      this.written.set(target.absolute, append ? joined([before, content]) : content);
      this.effects.push({
        kind: "write",
        target,
        exists,
        origins: content.origins,
        keeps: append && content === EMPTY,
      });
    }
  }

  delete(path: Value, site: Site, { recursive = false, moved = false } = {}): void {
    if (path.text === "") return;
    for (const cwd of new Set([site.cwd, site.fallbackCwd ?? site.cwd])) {
      for (const target of this.doomed(path, { ...site, cwd }, recursive || !!path.many, moved)) {
        const exists = this.world.files.kind(target.absolute) !== undefined;
        this.once({ kind: "delete", target, exists, recursive, moved });
        for (const [landing, source] of moved ? [] : this.moves) {
          if (below(target.absolute, landing) === null) continue;
          this.once({
            kind: "delete",
            target: source,
            exists: !!this.world.files.kind(source.absolute),
            recursive,
            moved,
          });
        }
      }
    }
  }

  send(outbound: Outbound, ...data: (Value | undefined)[]): void {
    this.effects.push({
      kind: "send",
      external: outbound.destination.scope !== "loopback",
      upload: false,
      text: data.map((value) => value?.text.replaceAll(UNKNOWN, "") ?? "").join("\n"),
      origins: originsOf(data),
      ...outbound,
    });
  }

  rule(
    { id, kind, verdict, risk, reason, explanation, safer }: CommandRule & { kind?: RuledEffect["kind"] },
    stake?: string,
  ): void {
    if (this.isFirst(`${id} ${stake}`)) {
      this.effects.push({
        kind: kind ?? "hazard",
        ruling: { rule: id, verdict, risk, reason, explanation, safer, stake },
      });
    }
  }

  execute(program: string): void {
    if (this.isFirst(`execute ${program}`)) this.effects.push({ kind: "execute", program });
  }

  makeFolder(path: Value, site: Site): void {
    for (const { absolute, zone } of this.targets(path, site)) {
      this.folders.add(absolute);
      if (zone === "outside" && !this.world.files.kind(absolute)) this.write(path, site);
    }
  }

  /** Deleting `to` later in the call deletes what was moved there. */
  move(from: Value, to: Value, site: Site): void {
    this.delete(from, site, { recursive: true, moved: to.text !== "/dev/null" });
    if (this.moves.size < MAX_TRACKED) {
      this.moves.set(this.targets(to, site)[0].absolute, this.targets(from, site, true)[0]);
    }
  }

  link(path: Value, to: Value, site: Site): void {
    const [[from], [destination]] = [this.targets(path, site, true), this.targets(to, site)];
    if (this.links.size < MAX_TRACKED) this.links.set(from.absolute, destination.absolute);
  }

  isFolder(path: string): boolean {
    const { absolute } = this.locate(path, "literal");
    return this.folders.has(absolute) || this.world.files.kind(absolute) === "folder";
  }

  /** Where a copy of `source` lands. */
  into(destination: Value, source: Value, site: Site): Value {
    const isFolder = destination.text.endsWith("/") || this.isFolder(this.targets(destination, site)[0].absolute);
    return isFolder ? withText(literal(""), `${destination.text}/${basename(source.text)}`) : destination;
  }

  wasWritten(path: string): Value | undefined {
    return this.written.get(path);
  }

  /** The value with its file's text filled in, where that can be read. */
  loaded(value: Value): Value {
    const text = value.file && this.world.files.text(value.file, MAX_COMMAND_BYTES);
    return text === undefined || text.includes("\0") ? value : { ...value, text };
  }

  /** A `~` that the shell left alone is still taken for the home, as many programs would, unless it is a real name. */
  private fullPath({ text }: Value, { cwd }: Site): string {
    if (/^~(\/|$)/.test(text) && !this.world.files.kind(`${cwd}/~`)) return this.world.place.home + text.slice(1);
    return /^(\w:)?\/|^\w:\\|^\uffff/.test(text) ? text : `${cwd}/${text}`;
  }

  private doomed(path: Value, site: Site, sweeping: boolean, moved: boolean): Target[] {
    const full = this.fullPath(path, site);
    if ((path.glob || (sweeping && !moved)) && full.includes(UNKNOWN)) {
      const rest = full.slice(knownFolder(full).length);
      const folder = full.startsWith(UNKNOWN) || rest.includes("..") ? "." : knownFolder(full, path.glob);
      // Even in a script, `"$DIR"/*` is one empty variable away from `/*`.
      return site.lenient && !/^\uffff\/\*$/.test(path.text)
        ? []
        : [target(folder, this.world.place.root, this.world, "unknown")];
    }
    // Everything in a folder is as good as the folder.
    const folder = sweeping && path.glob && !path.except && /^(.*?\/)(\*+\/?)+$/.exec(full.slice(0, 4096))?.[1];
    if (folder && !/[*?[]/.test(folder)) return [this.locate(folder, "pattern")];
    // One file of unknown name: only its folder and its ending can be judged.
    return this.targets(path, site, true).map((target) =>
      full.includes(UNKNOWN) ? { ...target, certainty: "pattern" } : target
    );
  }

  private locate(path: string, certainty: Target["certainty"], keepLink = false): Target {
    const found = target(path, this.world.place.root, this.world, certainty, keepLink);
    for (const [link, destination] of this.links) {
      const rest = below(link, found.absolute);
      if (rest || (rest === "" && (!keepLink || path.endsWith("/")))) {
        return target(`${destination}/${rest}`, "/", this.world, certainty);
      }
    }
    return found;
  }

  private socket(path: Value, content: Value): Value {
    this.send(
      { channel: "socket", destination: destinationOf(SOCKET.exec(path.text)![1]), upload: content !== EMPTY },
      path,
      content,
    );
    return { text: UNKNOWN, origins: ["download"] };
  }

  private once(effect: Effect & { target: Target }): void {
    if (this.isFirst(JSON.stringify(effect))) this.effects.push(effect);
  }

  private isFirst(key: string): boolean {
    return !this.seen.has(key) && !!this.seen.add(key);
  }
}
