import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { builtFile } from '../../sandbox/built.js';
import type { Prepared } from '../search/prepared.js';
import { VERSION } from '../version.js';

/** What a coordinator and a worker must agree on. */
export interface Versions {
  readonly fossick: string;
  readonly source: string;
}

export const PREFIX = 'fossick';

export function versionsOf({ subject }: Prepared): Versions {
  // Two builds can bear one version number.
  const engine = digest(readFileSync(builtFile('child/worker.js'), 'utf8'));
  // A checkout on Windows may differ in its line ends alone.
  const files = subject.files.map(({ path, text }) => [path, text.replaceAll('\r\n', '\n')]);
  const entries = subject.entries.map(({ module }) => module);
  return { fossick: `${VERSION}+${engine}`, source: digest([entries, files, subject.targets.length]) };
}

export function agree(a: Versions, b: Versions): boolean {
  return a.fossick === b.fossick && a.source === b.source;
}

/** Each pair of versions has a queue to itself, so that no worker takes a slice away from one that can do it. */
export const queueName = ({ fossick, source }: Versions): string => `slices-${digest([fossick, source])}`;

export const KEYS = {
  notice: (run: string) => `${PREFIX}:notice:${run}`,
  /** The notice of whichever coordinator of a package spoke last. It tells an idle worker why it gets no work. */
  latest: (name: string) => `${PREFIX}:latest:${digest(name)}`,
  results: (run: string) => `${PREFIX}:results:${run}`,
};

function digest(data: unknown): string {
  return createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, 12);
}
