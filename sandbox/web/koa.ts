import { afterCalls, type Framework, inherits, type Loose, ownOf } from './framework.js';
import { routesFor } from './paths.js';

/** Koa, with the routers that put themselves on their middleware, as `@koa/router` does. */
export function koa(): Framework {
  const prototypes = new Set<object>();
  const byListener = new WeakMap<object, Loose>();

  return {
    watch(exports) {
      const prototype = ownOf(exports, 'prototype');
      const isKoa = ['callback', 'createContext', 'use'].every((name) => typeof ownOf(prototype, name) === 'function');
      if (!isKoa || prototypes.has(prototype)) return;
      prototypes.add(prototype);
      afterCalls(prototype, 'callback', (app, _, listener) => byListener.set(listener, app));
    },

    serviceOf(value) {
      const app = byListener.get(value) ?? value;
      if (![...prototypes].some((prototype) => inherits(app, prototype))) return undefined;
      const layers: Loose[] = app.middleware.flatMap(({ router }: Loose) => router?.stack ?? []);
      const routes = layers.flatMap(({ path, methods }) => routesFor('', path, methods, -1));
      return { framework: app === value ? 'koa' : 'node', routes, parts: [] };
    },
  };
}
