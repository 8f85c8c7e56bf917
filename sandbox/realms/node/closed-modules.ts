import { EventEmitter } from 'node:events';
import { Effect } from '../../../engine/world.js';
import type { Services } from '../../world/host.js';
import { requireReal } from '../bundles.js';
import { denied, type Module } from '../surroundings.js';

/** The members of closed modules that reach nothing. */
const HARMLESS = new Set([
  ...['net.isIP', 'net.isIPv4', 'net.isIPv6', 'net.BlockList', 'net.SocketAddress', 'tls.checkServerIdentity'],
  ...['http.validateHeaderName', 'http.validateHeaderValue', 'module.isBuiltin', 'tty.isatty'],
  ...['http.IncomingMessage', 'http.OutgoingMessage', 'http.ServerResponse'],
  ...['v8.serialize', 'v8.deserialize', 'vm.isContext'],
]);
/** Packages make these as they load, long before any request. */
const INERT = new Set(['http.Agent', 'https.Agent']);
/** A server reaches nothing until it listens. */
const SERVERS = new Set(['net.createServer']);
const DEPTH = 3;

/** A module with the shape and the constants of the real one, in which every function is denied. */
export function closedModule(world: Services, name: string): unknown {
  try {
    return close(world, requireReal(`node:${name}`), name, DEPTH);
  } catch {
    // The permission model refuses to load some.
    return {};
  }
}

function close(world: Services, real: unknown, name: string, depth: number): unknown {
  if (HARMLESS.has(name) || Object(real) !== real) return real;
  if (INERT.has(name)) return inertAgent();
  if (SERVERS.has(name)) return () => Object.assign(new EventEmitter(), idleServer(world));
  if (depth === 0) return typeof real === 'function' ? denied(world, name, Effect.connects) : undefined;
  const copy = (
    typeof real === 'function' ? closedClass(world, real.prototype, name) : Array.isArray(real) ? [] : {}
  ) as Module;
  for (const key of Object.keys(real as Module)) {
    if (!key.startsWith('_') || typeof (real as Module)[key] === 'function') {
      copy[key] = close(world, (real as Module)[key], `${name}.${key}`, depth - 1);
    }
  }
  return copy;
}

/** It can be extended, and its methods can be wrapped, as long as nothing is called. */
function closedClass(world: Services, prototype: unknown, name: string): unknown {
  const closed = denied(world, name, Effect.connects);
  if (prototype instanceof EventEmitter) Object.setPrototypeOf(closed.prototype, EventEmitter.prototype);
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype ?? {}))) {
    if (typeof value === 'function' && key !== 'constructor')
      closed.prototype[key] = denied(world, `${name}#${key}`, Effect.connects);
  }
  return closed;
}

function idleServer(world: Services): Module {
  return { listening: false, listen: denied(world, 'Server#listen'), close: denied(world, 'Server#close') };
}

function inertAgent(): unknown {
  function Agent(this: Module, options: object) {
    this.options = { ...options };
  }
  Object.setPrototypeOf(Agent.prototype, EventEmitter.prototype);
  Agent.prototype.destroy = () => {};
  return Agent;
}
