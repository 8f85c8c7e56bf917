import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Target } from '../../../engine/model/layout.js';
import { ancestors, relativePath } from '../../../sandbox/paths.js';
import { replaceFile } from '../../stored/files.js';
import { VERSION } from '../../version.js';
import type { Report } from '../report.js';
import { unwritable } from '../report-folder.js';
import { junitOf } from './junit.js';
import { lcovOf } from './lcov.js';
import { markdownOf } from './markdown.js';
import { sarifOf } from './sarif.js';

export interface FormatOptions {
  /** The report folder. */
  readonly folder: string;
  readonly root: string;
  readonly targets: readonly Target[];
  /** The targets that the written suite covers. */
  readonly covered: ReadonlySet<number>;
}

/** Writes the report in the formats that CI services read, into `ci/` in the report folder. */
export function writeFormats(report: Report, { folder, root, targets, covered }: FormatOptions): void {
  const repository = ancestors(root).find((above) => existsSync(path.join(above, '.git'))) ?? root;
  const prefix = relativePath(repository, root);
  const files = {
    'fossick.junit.xml': junitOf(report),
    'fossick.sarif': sarifOf(report, { version: VERSION, prefix }),
    'fossick.md': markdownOf(report),
    'fossick.lcov': lcovOf(targets, covered, prefix),
  };
  try {
    mkdirSync(path.join(folder, 'ci'), { recursive: true });
    for (const [name, text] of Object.entries(files)) replaceFile(path.join(folder, 'ci', name), text);
  } catch (error) {
    throw unwritable(folder, error as Error);
  }
}
