import { Buffer } from 'node:buffer';
import { stripVTControlCharacters } from 'node:util';
import type { Services } from '../../world/host.js';
import type { AnyFunction } from '../surroundings.js';

/** `readFile` and `write`, made to know the standard input of a script, and the standard output and error. */
export function withStandardStreams(
  world: Services,
  { readFile, write }: Record<string, AnyFunction>,
  script: { readonly input?: string },
): Record<string, AnyFunction> {
  return {
    readFile(file, how) {
      if (script.input === undefined || (file !== 0 && file !== '/dev/stdin')) return readFile!(file, how);
      const encoding = typeof how === 'string' ? how : Object(how).encoding;
      return encoding ? Buffer.from(script.input).toString(encoding) : Buffer.from(script.input);
    },
    write(fd, chunk, ...rest) {
      if (fd !== 1 && fd !== 2) return write!(fd, chunk, ...rest);
      const bytes = Buffer.from(chunk as string);
      world.print(fd === 1 ? 'stdout' : 'stderr', () => stripVTControlCharacters(bytes.toString()));
      return bytes.length;
    },
  };
}
