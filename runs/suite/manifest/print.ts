import { createHash } from 'node:crypto';
import { encode } from '../../../engine/model/codec.js';
import { canonical, compareText } from '../../stored/canonical.js';
import { FORMAT_VERSION, type Manifest, type Origin } from '../manifest.js';
import { byModule } from './join.js';
import { packTests } from './packing.js';

/**
 * The text of each file of the manifest, by name. There is one for each module, so that branches which test different
 * modules change different files. Each line stands alone, so that a merge may keep the lines of both sides.
 */
export function printManifest({ files, turns }: Manifest): Map<string, string> {
  const parts = new Map<string, { header: string; lines: Set<string> }>();
  const add = (origin: Origin, module: string, line: string): void => {
    const name = nameOf(origin, module);
    const header = encode({ formatVersion: FORMAT_VERSION, package: origin.package, root: origin.root, module });
    if (!parts.has(name)) parts.set(name, { header, lines: new Set() });
    parts.get(name)!.lines.add(line);
  };
  for (const [module, record] of files.flatMap(byModule)) {
    const { file, style, fingerprint, tests } = record;
    add(record, module, canonical({ file, style, fingerprint, ...packTests(tests) }));
  }
  for (const { package: name, root, module, ...turn } of turns)
    add({ package: name, root }, module, canonical({ turn }));
  return new Map(
    [...parts].map(([name, { header, lines }]) => [name, [header, ...[...lines].sort(compareText), ''].join('\n')]),
  );
}

function nameOf(origin: Origin, module: string): string {
  const digest = createHash('sha256').update(`${origin.package}\0${module}`).digest('hex');
  return `${module.replace(/[^\w.-]+/g, '-').slice(-60)}.${digest.slice(0, 6)}.jsonl`;
}
