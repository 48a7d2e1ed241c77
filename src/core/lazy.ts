/**
 * Parsing code is most of what a hook costs, so rare code is loaded only once it is needed. The getter throws its
 * pending import; use it only under `withLazyModules`.
 */
export function lazy<T>(load: () => Promise<T>): () => T {
  let loaded: T | undefined;
  return () => {
    if (loaded) return loaded;
    throw load().then((module) => loaded = module);
  };
}

/** Starts `work` again each time it finds a module missing, so `work` must have no side effects. */
export async function withLazyModules<T>(work: () => T): Promise<T> {
  for (;;) {
    try {
      return work();
    } catch (thrown) {
      if (!(thrown instanceof Promise)) throw thrown;
      await thrown;
    }
  }
}
