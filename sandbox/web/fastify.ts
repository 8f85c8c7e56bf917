import type { Route } from '../../engine/model/web.js';
import { type Framework, type Loose, type Observer, ownOf } from './framework.js';
import { routesFor } from './paths.js';

/** Fastify, which announces each new app on a diagnostics channel. An app has all its routes only once it is ready. */
export function fastify(observer: Observer, builtin: (name: string) => unknown): Framework & { start(): void } {
  const routesOf = new WeakMap<object, Route[]>();
  const unstarted: Loose[] = [];
  /** Held here, as Node forgets a channel that nothing refers to. */
  let channel: Loose;

  function adopt({ fastify: app }: Loose): void {
    const routes: Route[] = [];
    routesOf.set(app, routes).set(app.server, routes);
    unstarted.push(app);
    app.addHook('onRoute', ({ url, method }: Loose) => {
      routes.push(...routesFor('', url, [method].flat(), observer.site()));
    });
  }

  return {
    watch(exports) {
      if (channel || typeof exports !== 'function' || ownOf(exports, 'fastify') !== exports) return;
      channel = (builtin('diagnostics_channel') as Loose).channel('fastify.initialization');
      channel.subscribe(adopt);
    },

    serviceOf(value) {
      const routes = routesOf.get(value);
      return routes && { framework: ownOf(value, 'inject') ? 'fastify' : 'node', routes, parts: [] };
    },

    start() {
      for (const app of unstarted.splice(0)) app.ready().then(undefined, () => {});
    },
  };
}
