import { EventEmitter } from 'node:events';
import { lookUpLocalhost, pretendToListen } from '../../web/listen.js';
import { SERVER } from '../../web/web.js';
import type { Services } from '../../world/host.js';
import { deny, type Module } from '../surroundings.js';
import { closedModule } from './closed-modules.js';

/** `node:http` with servers that a module or a script may start. They open nothing, and are kept for their routes. */
export function virtualHttp(world: Services): Module {
  function createServer(...args: unknown[]): EventEmitter {
    const server = new EventEmitter();
    const listener = args.at(-1);
    if (typeof listener === 'function') server.on('request', listener as () => void);
    return Object.assign(server, {
      [SERVER]: true,
      listening: false,
      listen(...given: unknown[]) {
        if (!world.isStarting()) deny(world, 'Server#listen');
        world.traffic.servers.push(server);
        return pretendToListen(server, given);
      },
      address: () => null,
      close: () => deny(world, 'Server#close'),
      setTimeout: () => server,
      ref: () => server,
      unref: () => server,
    });
  }
  return Object.assign(closedModule(world, 'http') as Module, { createServer });
}

export function virtualDns(world: Services): Module {
  const lookup = (...args: unknown[]) =>
    void ((world.isStarting() && lookUpLocalhost(args)) || deny(world, 'dns.lookup'));
  return Object.assign(closedModule(world, 'dns') as Module, { lookup });
}
