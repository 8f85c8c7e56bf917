import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** Code, settings, and what lies beside package.json. */
const NO_FIXTURE = /^[^/]*$|(^|\/)(\.|node_modules\/|(package|tsconfig[^/]*)\.json$)|\.([cm]?[jt]sx?|map|snap)$/;

/** Gives a list that grows by each file of data under `root` that the process reads, once. */
export function watchReads(root: string): string[] {
  const seen = new Set<string>();
  const read: string[] = [];
  const note = (file: unknown) => {
    if (typeof file !== 'string' && !(file instanceof URL && file.protocol === 'file:')) return;
    const name = path.relative(root, typeof file === 'string' ? file : fileURLToPath(file)).replaceAll(path.sep, '/');
    if (!NO_FIXTURE.test(name) && !seen.has(name) && seen.add(name)) read.push(name);
  };
  const readers = [
    [fs, 'readFileSync'],
    [fs, 'readFile'],
    [fs, 'createReadStream'],
    [fs.promises, 'readFile'],
  ] as const;
  for (const [holder, name] of readers) {
    const apply = (reader: () => unknown, self: unknown, args: unknown[]) => {
      note(args[0]);
      return Reflect.apply(reader, self, args);
    };
    Reflect.set(holder, name, new Proxy(Reflect.get(holder, name), { apply }));
  }
  syncBuiltinESMExports();
  return read;
}
