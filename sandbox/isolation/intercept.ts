/** Takes the place of a call. `call` makes the real one, with the same arguments unless it is given others. */
export type Interceptor = (args: unknown[], call: (args?: unknown[]) => unknown, self: unknown) => unknown;

/** Puts `interceptor` around each function of `holder` whose name fits. Each `owner` does so once for a function. */
export function intercept(owner: symbol, holder: object, names: RegExp, around: (name: string) => Interceptor): void {
  const keys = new Set(Object.getOwnPropertyNames(holder));
  for (const key in holder) keys.add(key);
  for (const name of [...keys].filter((key) => names.test(key))) {
    const real: unknown = Reflect.get(holder, name);
    if (typeof real !== 'function' || owner in real) continue;
    const interceptor = around(name);
    const proxy = new Proxy(real, {
      has: (target, key) => key === owner || key in target,
      apply: (target, self, args) => interceptor(args, (own = args) => Reflect.apply(target, self, own), self),
      construct: (target, args, type) =>
        interceptor(args, (own = args) => Reflect.construct(target, own, type), undefined) as object,
    });
    Reflect.set(holder, name, proxy);
  }
}

function callers(): unknown[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { stackTraceLimit: 200, prepareStackTrace: (_: Error, sites: unknown[]) => sites.map(String) });
  const frames = [new Error('stack').stack].flat();
  Object.assign(Error, { stackTraceLimit, prepareStackTrace });
  return frames;
}

export function isCalledFrom(file: RegExp): boolean {
  return callers().some((frame) => file.test(`${frame}`));
}

/** Whether the caller is a compiler that a test runner uses to load a module, which may write its cache. */
export function isCompiling(): boolean {
  // A module's own code runs below a frame of the loader too, but that is one which evaluates.
  const loader = callers().find((frame) =>
    /node:internal\/modules\/|[\\/](jest-runtime|@jest.transform)[\\/]/.test(`${frame}`),
  );
  return /^(Module\.load|Module\._extensions|Object\.\.js|nextStep)\b|@jest.transform/.test(`${loader}`);
}
