// Fails if the imports of the source, those of types too, form a cycle through a folder at any depth.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { sources } from './sources.js';

/** Among the entries of one folder, files and folders alike: what each imports, with an example of the import. */
const imports = new Map();
for (const file of sources()) {
  for (const [, specifier] of readFileSync(file, 'utf8').matchAll(/(?:from |import\()'(\.[^']+)\.js'/g)) {
    const ends = [file, `${path.join(path.dirname(file), specifier)}.ts`];
    const [own, other] = ends.map((end) => end.split(path.sep));
    const depth = own.findIndex((part, at) => part !== other[at]) + 1;
    const [from, to] = [own, other].map((parts) => parts.slice(0, depth).join('/'));
    imports.set(from, (imports.get(from) ?? new Map()).set(to, ends.join(' imports ')));
  }
}

/** The imports along a shortest way from `folder` back to itself. */
function cycleThrough(folder) {
  const ways = new Map([[folder, []]]);
  for (const [from, way] of ways) {
    for (const [to, example] of imports.get(from) ?? []) {
      if (to === folder) return [...way, example];
      if (!ways.has(to)) ways.set(to, [...way, example]);
    }
  }
  return undefined;
}

for (const folder of [...imports.keys()].filter((entry) => !entry.endsWith('.ts'))) {
  const cycle = cycleThrough(folder);
  if (!cycle) continue;
  console.error(`${folder} is in a cycle of imports:\n  ${cycle.join('\n  ')}`);
  process.exitCode = 1;
}
