import dns from 'node:dns';
import http from 'node:http';
import stream from 'node:stream';
import type { HttpResponse, RequestOptions } from '../../engine/model/web.js';
import { deliver } from '../web/deliver.js';
import { lookUpLocalhost, pretendToListen } from '../web/listen.js';
import { intercept, isCalledFrom } from './intercept.js';
import { current, type World } from './patches.js';

const SERVING = Symbol.for('fossick.servers');
const UNASKED = 'listen on a port';

/** Lets a server listen on a port that the system picks, and lets the test connect to it until it closes. */
function allowing(ports: World['ports'], own: http.Server, listen: () => unknown): unknown {
  const allow = () => {
    const { port } = Object(own.address());
    if (port) own.once('close', () => ports.delete(port));
    if (port) ports.add(port);
  };
  own.prependOnceListener('listening', allow);
  ports.add(0);
  try {
    return listen();
  } finally {
    ports.delete(0);
    allow();
  }
}

// The code's own server opens nothing. Only the one that supertest starts for a request is real.
intercept(SERVING, http.Server.prototype, /^listen$/, () => (args, call, self) => {
  const world = current.getStore();
  const listening = self as http.Server;
  if (!world) return call();
  if (args[0] === 0 && isCalledFrom(/[\\/]node_modules[\\/]supertest[\\/]/))
    return allowing(world.ports, listening, call);
  if (!world.starting.getStore()) world.refused.push(UNASKED);
  world.server = listening;
  world.onListen?.();
  return pretendToListen(listening, args);
});
intercept(SERVING, dns, /^lookup$/, () => (args, call) => {
  if (!current.getStore() || !lookUpLocalhost(args)) return call();
  return undefined;
});

/** The listener of the server that the code has tried to start, once it has. */
export async function server(): Promise<http.RequestListener> {
  const world = current.getStore()!;
  if (!world.server) await new Promise<void>((resolve) => Object.assign(world, { onListen: resolve }));
  if (world.refused.includes(UNASKED)) world.refused.splice(world.refused.indexOf(UNASKED), 1);
  const started = world.server!;
  return (request, response) => void started.emit('request', request, response);
}

export function request(app: unknown, line: string, options?: RequestOptions): Promise<HttpResponse> {
  const { IncomingMessage, ServerResponse } = http;
  return deliver({ IncomingMessage, ServerResponse, Duplex: stream.Duplex }, app, line, options);
}
