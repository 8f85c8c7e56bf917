import type { Route, Service } from '../../engine/model/web.js';
import { afterCalls, type Framework, inherits, type Loose, type Observer, ownOf } from './framework.js';
import { routesFor } from './paths.js';

/** Express 4 and 5. Neither keeps the path that a router is mounted at, so `use` is watched. */
export function express(observer: Observer): Framework & { mount(router: unknown): unknown } {
  const prefixes = new WeakMap<object, string>();
  const subApps = new WeakMap<object, Loose>();
  const sites = new WeakMap<object, number>();
  const watched = new WeakSet<object>();
  /** Each copy of Express, by the prototype of its routers. */
  const copies = new Map<object, Loose>();
  /** What each app was last seen to serve. Any new route or mount may change them all. */
  let services = new WeakMap<object, Service>();

  const copyOf = (router: object) => [...copies].find(([prototype]) => inherits(router, prototype))?.[1];
  const isApp = (value: Loose) =>
    [...copies.values()].some((copy) => ownOf(value, 'handle') === copy.application.handle);
  const stackOf = (app: Loose): Loose[] => (app.lazyrouter ? app._router : app.router)?.stack ?? [];
  const functionsIn = (args: Loose[]) => args.flat(Number.POSITIVE_INFINITY).filter((arg) => typeof arg === 'function');

  function watchErrors(layer: object): void {
    const prototype = Object.getPrototypeOf(layer);
    if (watched.has(prototype)) return;
    watched.add(prototype);
    afterCalls(prototype, prototype.handleError ? 'handleError' : 'handle_error', (_, [error]) =>
      observer.noteError(error),
    );
  }

  function collect(stack: Loose[], prefix: string, parts: unknown[]): Route[] {
    return stack.flatMap((layer) => {
      const { route, handle } = layer;
      if (route) return routesFor(prefix, route.path, Object.keys(route.methods), sites.get(route) ?? -1);
      const inner = subApps.get(layer) ?? handle;
      const layers = isApp(inner) ? stackOf(inner) : copyOf(inner) && inner.stack;
      if (!layers || !prefixes.has(layer)) return [];
      parts.push(inner);
      // A router may hold itself.
      return parts.length > 1000 ? [] : collect(layers, `${prefix}/${prefixes.get(layer)}`, parts);
    });
  }

  return {
    watch(exports) {
      const [Router, application] = [ownOf(exports, 'Router'), ownOf(exports, 'application')];
      if (typeof exports !== 'function' || typeof Router !== 'function' || !application?.handle) return;
      const prototype = Router.prototype?.use ? Router.prototype : Router;
      if (copies.has(prototype)) return;
      copies.set(prototype, exports);
      afterCalls(prototype, 'route', (_, __, route) => {
        services = new WeakMap();
        sites.set(route, observer.site());
      });
      afterCalls(prototype, 'use', ({ stack }, args) => {
        services = new WeakMap();
        const [first] = args.flat();
        for (const layer of stack.slice(-functionsIn(args).length)) {
          if (!(first instanceof RegExp)) prefixes.set(layer, typeof first === 'string' ? first : '');
          watchErrors(layer);
        }
      });
      afterCalls(application, 'use', (app, args) => {
        const used = functionsIn(args);
        for (const [i, layer] of stackOf(app).slice(-used.length).entries()) subApps.set(layer, used[i]);
      });
    },

    serviceOf(value) {
      if (typeof value !== 'function') return undefined;
      if (services.has(value) || !(isApp(value) || copyOf(value))) return services.get(value);
      const parts: unknown[] = [];
      const routes = collect(isApp(value) ? stackOf(value) : value.stack, '', parts);
      const service: Service = { framework: isApp(value) ? 'express' : 'router', routes, parts };
      services.set(value, service);
      return service;
    },

    mount(router) {
      const copy = typeof router === 'function' ? copyOf(router) : undefined;
      return copy?.().use(copy.json(), router);
    },
  };
}
