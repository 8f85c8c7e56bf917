import dgram from 'node:dgram';
import dns from 'node:dns';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { ask } from '../child/channel.js';

type Holder = Record<string, unknown>;

const OUR_CODE = fileURLToPath(new URL('../..', import.meta.url));
const QUERIES = /^(lookup|resolve|reverse)/;
/** The functions that give what is in the file of their first argument, or that it is there. */
const READERS = /^(access|copyFile|cp|createReadStream|exists|link|l?stat|open|openAsBlob|readFile|rename)(Sync)?$/;

/** Closes what Node's permission model leaves open: the network, signals, and secrets inside the package. */
export function confine(scratch: string, onDenied: () => void): void {
  const deny = (holder: object, names: RegExp): void => {
    for (const name of functionsOf(holder, names)) {
      (holder as Holder)[name] = () => {
        onDenied();
        throw Object.assign(new Error(`${name} is not allowed in a generated test`), { code: 'ERR_ACCESS_DENIED' });
      };
    }
  };
  deny(net.Socket.prototype, /^connect$/);
  deny(net.Server.prototype, /^(listen|_listen2)$/);
  deny(dgram.Socket.prototype, /^(bind|connect|send)$/);
  for (const holder of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype])
    deny(holder, QUERIES);
  deny(process, /^(_?kill|abort|_debugProcess)$/);
  hideSecrets(scratch);
  syncBuiltinESMExports();
}

function functionsOf(holder: object, names: RegExp): string[] {
  return Object.getOwnPropertyNames(holder).filter(
    (name) => names.test(name) && typeof (holder as Holder)[name] === 'function',
  );
}

/** Turns a secret's path into its stand-in's, or into one that does not exist, so that each function fails in its own usual way. */
function hideSecrets(scratch: string): void {
  const absent = path.join(scratch, 'absent', 'absent');
  const places = new Map<string, string | undefined>();
  const { writeFileSync } = fs;
  const otherPlaceFor = (file: string): string | undefined => {
    const found = ask<boolean | string>('file', file);
    if (typeof found === 'boolean') return found ? undefined : absent;
    const standIn = path.join(scratch, `stand-in-${places.size}`);
    writeFileSync(standIn, found);
    return standIn;
  };
  const redirect = (place: unknown): unknown => {
    if (!(typeof place === 'string' || place instanceof URL || place instanceof Uint8Array)) return place;
    const file = path.resolve(place instanceof URL ? fileURLToPath(place) : Buffer.from(place as string).toString());
    if ((file + path.sep).startsWith(scratch + path.sep) || file.startsWith(OUR_CODE)) return place;
    if (!places.has(file)) places.set(file, otherPlaceFor(file));
    return places.get(file) ?? place;
  };
  for (const holder of [fs, fs.promises] as unknown as Holder[]) {
    for (const name of functionsOf(holder, READERS)) {
      holder[name] = new Proxy(holder[name] as () => unknown, {
        apply: (read, self, args) => Reflect.apply(read, self, [redirect(args[0]), ...args.slice(1)]),
      });
    }
  }
}
