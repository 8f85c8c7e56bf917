import type { Module, Surroundings } from '../surroundings.js';

/** The subject's environment variables. */
export interface Variables {
  /** Tells the world of each name that is looked up in it. */
  readonly watched: Module;
  /** For the rest of the sequence. This is the test's own doing, and so no leak. */
  set(name: string, value: string): void;
}

export function createVariables({ world, env }: Surroundings): Variables {
  const values: Module = { ...env };
  const noting =
    <T>(look: (target: Module, key: string | symbol) => T) =>
    (target: Module, key: string | symbol): T => {
      if (typeof key === 'string') world.noteVariable(key);
      return look(target, key);
    };
  return {
    watched: new Proxy(values, { get: noting(Reflect.get), has: noting(Reflect.has) }),
    set(name, value) {
      const before = values[name];
      world.atEnd(() => (before === undefined ? delete values[name] : Reflect.set(values, name, before)));
      values[name] = value;
    },
  };
}
