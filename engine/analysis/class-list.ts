import type { Catalog } from '../catalog/catalog.js';
import { isObject } from '../execute/exports.js';

export interface LiveClass {
  /** The owner of its operations, then the other names that it goes by. */
  readonly names: readonly string[];
  /** The entry that exports it. A base class may have none. */
  readonly module: string | undefined;
  /** Whether it is exported and not declared abstract. */
  readonly isConcrete: boolean;
  /** Function targets. There may be none for the constructor. */
  readonly constructorTarget: number | undefined;
  readonly members: readonly number[];
  /** The index of the class that it extends, or -1. */
  readonly parent: number;
  /** Those on its instances too, inherited or not, each with its function target or -1. */
  readonly operations: readonly LiveOperation[];
  /** The ids of the other operations that may call those of its members which none of its own does. */
  readonly drivers: readonly string[];
}

export interface LiveOperation {
  readonly id: string;
  readonly fn: number;
}

export interface ClassList {
  readonly classes: readonly LiveClass[];
  /** The exported functions that belong to no class. */
  readonly functions: readonly (LiveOperation & { readonly file: string })[];
  /** For each function of those and of the classes: the others in its file that it calls, directly or through such. */
  readonly helpers: readonly (readonly [fn: number, helpers: readonly number[]])[];
}

interface Class {
  readonly prototype: object;
  readonly name: unknown;
}

/** Which classes there are in the loaded modules, and which functions each one holds. */
export function listClasses({ pool, types, exports }: Catalog): ClassList {
  const targetOf = (live: unknown) => {
    const fn = typeof live === 'function' ? pool.probes.functionOf(live) : -1;
    return fn >= 0 && fn < pool.knowledge.targets.length ? fn : undefined;
  };
  const constructors = new Map(
    pool.methods.flatMap((method) => (method.operation.kind === 'construct' ? [[method.operation.of, method]] : [])),
  );
  const found = new Map<object, Class | undefined>();
  for (const [live, of] of exports) {
    if (constructors.has(of) && pool.probes.functionOf(live) >= 0) found.set((live as Class).prototype, live as Class);
  }
  // The list grows as it is walked, to take in every base class of the subject's own.
  for (const prototype of found.keys()) {
    const parent: unknown = Object.getPrototypeOf(prototype);
    if (!isObject(parent) || found.has(parent)) continue;
    const live = Object.getOwnPropertyDescriptor(parent, 'constructor')?.value ?? Reflect.get(parent, 'constructor');
    if (pool.probes.functionOf(live) >= 0) found.set(parent, live.prototype === parent ? live : undefined);
  }

  const reaches = new Map<number, Set<number>>();
  const reachOf = (fn: number) => {
    if (!reaches.has(fn)) reaches.set(fn, new Set(pool.knowledge.reachOf(fn, Number.POSITIVE_INFINITY)));
    return reaches.get(fn)!;
  };

  const prototypes = [...found.keys()];
  const lives = new Set<unknown>(found.values());
  const classes = [...found].map(([prototype, live]): LiveClass => {
    const of = exports.get(live);
    const construct = of && constructors.get(of);
    const owner = types.ofPrototype(prototype)?.name ?? String(live?.name);
    const members = [prototype, live ?? {}]
      .flatMap((holder) => Reflect.ownKeys(holder).map((key) => Object.getOwnPropertyDescriptor(holder, key)!))
      .flatMap(({ value, get, set }) => [value, get, set])
      .flatMap((member) => (lives.has(member) ? [] : (targetOf(member) ?? [])));
    const own = pool.methods.filter(({ operation }) => operation.owner === owner);
    const hidden = members.filter((member) => !own.some(({ fn }) => reachOf(fn).has(member)));
    return {
      names: [...new Set([owner, of?.path.at(-1), live?.name].filter((name) => typeof name === 'string'))],
      module: of?.module,
      isConcrete: construct !== undefined && !construct.declaration?.abstract,
      constructorTarget: targetOf(live),
      members: [...new Set(members)],
      parent: prototypes.indexOf(Object.getPrototypeOf(prototype)),
      operations: own.map(({ operation, fn }) => ({ id: operation.id, fn })),
      drivers: pool.methods
        .filter(({ fn }) => hidden.some((member) => reachOf(fn).has(member)))
        .map(({ operation }) => operation.id),
    };
  });
  const taken = new Set(classes.flatMap(({ constructorTarget, members }) => [constructorTarget, ...members]));
  const functions = pool.methods
    .filter(({ operation, fn }) => operation.kind === 'call' && pool.knowledge.targets[fn] && !taken.has(fn))
    // Of a wrapped function only the declaration knows the file: the live one is the wrapper's.
    .map(({ operation, fn, declaration, file }) => ({ id: operation.id, fn, file: declaration?.file ?? file }));
  const named = new Set([...taken, ...functions.map(({ fn }) => fn)].filter((fn) => fn !== undefined));
  const { targets } = pool.knowledge;
  const helpersOf = (fn: number) =>
    pool.knowledge
      .reachOf(fn, Number.POSITIVE_INFINITY, named)
      .filter((other) => !named.has(other) && targets[other]!.file === targets[fn]!.file);
  return { classes, functions, helpers: [...named].map((fn) => [fn, helpersOf(fn)]) };
}
