import { Buffer } from 'node:buffer';
import { stripVTControlCharacters } from 'node:util';
import { Effect } from '../../../engine/world.js';
import type { Services } from '../../world/host.js';
import { requireReal } from '../bundles.js';
import { denied } from '../surroundings.js';

const streams = () => requireReal<typeof import('node:stream')>('node:stream');

/** The standard input of code that is given none. A written test that listened to the real one would wait for ever. */
export function closedInput(world: Services): object {
  const refuse = denied(world, 'Reading process.stdin');
  const { Readable } = streams();
  return Object.assign(new Readable(), { fd: 0, read: refuse, resume: refuse, on: refuse, setRawMode: refuse });
}

export function inputOf(text: string): object {
  return Object.assign(streams().Readable.from(text ? [Buffer.from(text)] : [], { objectMode: false }), { fd: 0 });
}

export function outputStream(world: Services, name: 'stdout' | 'stderr'): object {
  const stream = new (streams().Writable)();
  const end = () => {
    world.mark(Effect.leaks);
    return stream;
  };
  function write(chunk: string | Uint8Array, ...rest: unknown[]): boolean {
    const text = typeof chunk === 'string' ? chunk : Buffer.from(chunk).toString();
    world.print(name, () => stripVTControlCharacters(text));
    const callback = rest.at(-1);
    if (typeof callback === 'function') world.timers.setImmediate(callback);
    return true;
  }
  return Object.assign(stream.setMaxListeners(0), { fd: name === 'stdout' ? 1 : 2, write, end, destroy: end });
}
