import net from 'node:net';
import { appendToLog, readLog } from './policy.js';

export const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[?::1?\]?|::ffff:127(\.\d+){3})$/i;

/** Watches servers as they start. Returns whether any process of the run has listened on a port or a pipe. */
export function watchServers(log: string): (address: number | string) => boolean {
  const addressOf = (server: net.Server) => {
    const address = server.address();
    return typeof address === 'string' ? address : address?.port;
  };
  const { listen } = net.Server.prototype;
  net.Server.prototype.listen = function (this: net.Server, ...args: unknown[]) {
    const publish = () => {
      const address = addressOf(this);
      if (address !== undefined) appendToLog(log, address);
    };
    this.prependOnceListener('listening', publish);
    const result = Reflect.apply(listen, this, args);
    // A server may have its port before it says so, and a client may use it at once.
    publish();
    return result;
  };
  return (address) => readLog(log).includes(address);
}
