import type { Service, Web } from '../../engine/model/web.js';
import { isObject, proxies } from '../probes/values.js';
import { deliver, type NodeClasses } from './deliver.js';
import { express } from './express.js';
import { fastify } from './fastify.js';
import type { Loose } from './framework.js';
import { koa } from './koa.js';

/** What the running sequence or load has shown. */
export interface Traffic {
  readonly errors: unknown[];
  readonly keys: string[];
  /** Those that were told to listen. */
  readonly servers: object[];
}

interface Surroundings {
  readonly traffic: Traffic;
  site(): number;
  builtin(name: string): unknown;
  drain(): void;
  /** Is told when a framework is set to work, which no probe counts. */
  onWork(): void;
}

export interface WebControl extends Web {
  /** Is told when `node:http` is loaded, which every framework does first. */
  use(): void;
  /** Is shown the exports of each dependency's module as it loads. */
  watch(exports: unknown): void;
  /** Lets the apps that were made while a module loaded register their routes. */
  startAll(): void;
}

/** Marks the stand-in for an HTTP server. */
export const SERVER = Symbol.for('fossick.server');

export function createWeb({ traffic, site, builtin, drain, onWork }: Surroundings): WebControl {
  const observer = { site, noteError: (error: unknown) => void traffic.errors.push(error) };
  const [expressApps, fastifyApps] = [express(observer), fastify(observer, builtin)];
  const frameworks = [expressApps, koa(), fastifyApps];
  let isInUse = false;
  const isNest = (value: Loose) => typeof value === 'object' && 'getHttpServer' in value && 'init' in value;

  function serviceOf(value: Loose): Service | undefined {
    if (!isInUse || !isObject(value) || (typeof value === 'object' && proxies.has(value))) return undefined;
    try {
      return inspect(value);
    } catch {
      // A proxy may refuse to be looked at.
      return undefined;
    }
  }

  function inspect(value: Loose): Service | undefined {
    for (const framework of frameworks) {
      const service = framework.serviceOf(value);
      if (service) return service;
    }
    if (isNest(value)) return serviceOf(value.getHttpServer());
    const [listener] = Object.hasOwn(value, SERVER) ? value.listeners('request') : [];
    return listener && { routes: [], parts: [], ...serviceOf(listener), framework: 'node' };
  }

  return {
    serviceOf,
    use() {
      isInUse = true;
    },
    watch(exports) {
      if (isInUse) for (const framework of frameworks) framework.watch(exports);
    },
    startAll: fastifyApps.start,
    start(value: Loose) {
      if (typeof value !== 'object' || !serviceOf(value)) return;
      onWork();
      if (isNest(value)) value.init().catch(() => {});
      else fastifyApps.start();
      drain();
    },
    mount: expressApps.mount,
    send(app, line, options) {
      onWork();
      const { IncomingMessage, ServerResponse } = builtin('http') as NodeClasses;
      const { Duplex } = builtin('stream') as NodeClasses;
      return deliver({ IncomingMessage, ServerResponse, Duplex }, app, line, options);
    },
    errors: traffic.errors,
    keys: traffic.keys,
  };
}
