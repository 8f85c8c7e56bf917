import path from 'node:path';
import { isInside, readText } from '../../sandbox/paths.js';
import { packageAbove } from '../project/target.js';
import { likelyTestFiles } from '../score/test-files.js';
import type { Prepared } from '../search/prepared.js';

const OUR_HEADER = /^\/\/ (Generated|Found) by `?(npx )?fossick/m;

/** Whether a file is one that fossick writes: a test, its support, a report or a state. */
export function isOurs(reportDir: string, file: string, text: string): boolean {
  const isStored = isInside(reportDir, file) || path.basename(file).startsWith('.fossick');
  return isStored || OUR_HEADER.test(text.slice(0, 600));
}

/** The test files that the package's authors wrote. An installed package has none that its user would run. */
export async function ownTestFiles({ project, subject }: Prepared, reportDir: string): Promise<string[]> {
  const { root, home } = project;
  if (root !== home) return [];
  const measured = new Set(subject.files.map((file) => path.join(root, file.path)));
  const files = (await likelyTestFiles(root)).map((file) => path.resolve(file));
  const isOwn = (file: string) =>
    !measured.has(file) &&
    (packageAbove(path.dirname(file)) ?? root) === root &&
    !isOurs(reportDir, file, readText(file));
  return files.filter(isOwn).sort();
}
