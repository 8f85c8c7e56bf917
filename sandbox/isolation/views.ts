// The code under test sees some modules through a view, in which a double can take the place of any function.
// A member is named by the way to it: `execa`, `createTransport().sendMail`, or `default` for the module itself.

type Callable = (...args: unknown[]) => unknown;

export interface Viewer {
  /** Stands between the code and a function of the module. `real` is absent if that is not loaded. */
  call(member: string, self: unknown, args: unknown[], real?: () => unknown, constructs?: boolean): unknown;
  /** Told of each object that the module hands over. */
  handed(member: string, object: object): void;
  /** Told of each proxy that is made. */
  made?(proxy: object, member: string): void;
}

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
const viewed = new WeakMap<object, unknown>();

export const memberOf = (holder: string, key: string): string => (holder === 'default' ? key : `${holder}.${key}`);

/** `real`, whose functions ask `viewer` before they run. */
export function viewOf(real: unknown, member: string, viewer: Viewer, depth = 0): unknown {
  if (Object(real) !== real || viewed.has(real as object)) return real;
  if (typeof real !== 'function' && member !== 'default' && member !== 'promises') {
    viewer.handed(member, real as object);
    return real;
  }
  // Decorators know a class by its identity.
  if (Object(Reflect).getOwnMetadataKeys?.(real).length > 0) return real;
  // The promised form of `exec` would go round the view, and a proxy cannot hide it.
  const isExec = typeof real === 'function' && /^exec(File)?$/.test(member);
  const target = isExec ? (real as Callable).bind(undefined) : (real as Callable);
  const members = new Map<unknown, Map<string, unknown>>();
  const get = (key: string | symbol): unknown => {
    const value = Reflect.get(target, key);
    if (key === PROMISIFIED && isExec) return promisified(view as Callable);
    const own = typeof real === 'function' && Reflect.getOwnPropertyDescriptor(target, key);
    const isFixed = own && own.writable === false && !own.configurable;
    if (typeof key !== 'string' || key in Function.prototype || key === 'prototype' || isFixed || depth > 2)
      return value;
    const views = members.get(value) ?? new Map<string, unknown>();
    if (!views.has(key)) members.set(value, views.set(key, viewOf(value, memberOf(member, key), viewer, depth + 1)));
    return views.get(key);
  };
  const result = (value: unknown) => {
    const isClass = typeof value === 'function' && Object.getPrototypeOf(value.prototype ?? {}) !== Object.prototype;
    if (isClass) viewer.handed(`${member}()`, value);
    return isClass || depth > 2 ? value : viewOf(value, `${member}()`, viewer, depth + 1);
  };
  const asFunction: ProxyHandler<Callable> = {
    get: (_, key) => get(key),
    apply: (_, self, args) =>
      viewer.call(member, self, args, () => result(Reflect.apply(target, viewed.get(self) ?? self, args))),
    construct(_, args, type) {
      const build = () => {
        const instance = Reflect.construct(target, args, type === view ? target : type);
        viewer.handed(`${member}()`, instance);
        return instance;
      };
      return viewer.call(member, undefined, args, build, true) as object;
    },
  };
  // The exports of an ES module cannot be changed, not even by a proxy that has them as its target.
  const asObject: ProxyHandler<object> = {
    get: (_, key) => get(key),
    set: (_, key, value) => Reflect.set(target, key, value),
    has: (_, key) => key in target,
    ownKeys: () => Reflect.ownKeys(target),
    getPrototypeOf: () => Reflect.getPrototypeOf(target),
    getOwnPropertyDescriptor(_, key) {
      const own = Reflect.getOwnPropertyDescriptor(target, key);
      return own && { get: () => get(key), enumerable: own.enumerable, configurable: true };
    },
  };
  const view: object = typeof real === 'function' ? new Proxy(target, asFunction) : new Proxy({}, asObject);
  viewed.set(view, real);
  viewer.made?.(view, member);
  return view;
}

/** As Node promisifies `exec`. */
function promisified(exec: Callable): Callable {
  return (...args) =>
    new Promise((resolve, reject) => {
      exec(...args, (error: Error | null, stdout: unknown, stderr: unknown) =>
        error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr }),
      );
    });
}

/** Stands for what is not loaded or not run. It has every member, and its calls go to `viewer`. */
export function absent(member: string, viewer: Viewer, form: 'function' | 'object' | 'promise' = 'function'): object {
  const members = new Map<PropertyKey, unknown>([
    ['__esModule', true],
    [Symbol.toPrimitive, () => member],
  ]);
  const memberAt = (key: string): unknown => {
    if (key === 'default' && member === 'default') return proxy;
    if (key === 'prototype') return absent(`${member}()`, viewer, 'object');
    if (form !== 'promise' || !/^(then|catch|finally)$/.test(key))
      return key === 'then' || key === 'toJSON' ? undefined : absent(memberOf(member, key), viewer);
    const promise = Promise.resolve(absent(member, viewer));
    return Reflect.get(promise, key).bind(promise);
  };
  const proxy: object = new Proxy(form === 'object' ? {} : Object.bind(null), {
    get(_, key) {
      if (!members.has(key) && typeof key === 'string') members.set(key, memberAt(key));
      return members.get(key);
    },
    has: (_, key) => key !== 'then',
    apply: (_, self, args) => viewer.call(member, self, args),
    construct: (_, __, type) => (type === proxy ? Object(proxy).prototype : Object.create(type.prototype)),
  });
  viewed.set(proxy, proxy);
  viewer.made?.(proxy, member);
  return proxy;
}

/** What a call that is not made gives while the code loads. */
export const absentResult = (member: string, viewer: Viewer, constructs = false): object =>
  absent(`${member}()`, viewer, constructs ? 'object' : 'promise');

/** The object on which `member` is a method, and its key, if `object` is on the way to it as `from`. */
export function methodAt(object: object, from: string, member: string): [holder: object, key: string] | undefined {
  const start = memberOf(from, '');
  const keys = member.slice(start.length).split('.');
  const key = keys.pop()!;
  const holder = member.startsWith(start) && keys.reduce((part, name) => Object(part)[name], object);
  return holder && typeof Reflect.get(holder, key) === 'function' ? [holder, key] : undefined;
}
