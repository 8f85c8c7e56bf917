import type { EventEmitter } from 'node:events';

/** Tells whoever called `server.listen(...args)` that it listens, although nothing is opened. */
export function pretendToListen(server: EventEmitter, args: readonly unknown[]): EventEmitter {
  const [first] = args;
  const port = Number(Object(first).port ?? first) || 3000;
  const callback = args.at(-1);
  if (typeof callback === 'function') server.once('listening', () => callback.call(server));
  Object.assign(server, { address: () => ({ address: '127.0.0.1', family: 'IPv4', port }) });
  Promise.resolve().then(() => server.emit('listening'));
  return server;
}

/** Answers `dns.lookup('localhost', …)`, which Fastify calls as it starts to listen. False for any other question. */
export function lookUpLocalhost([host, options, callback]: readonly unknown[]): boolean {
  if (host !== 'localhost' || !Object(options).all || typeof callback !== 'function') return false;
  Promise.resolve().then(() => callback(null, [{ address: '127.0.0.1', family: 4 }]));
  return true;
}
