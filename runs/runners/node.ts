import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { isFile, readText } from '../../sandbox/modules/paths.js';
import { compilerFor } from './arguments.js';
import type { Runner } from './runner.js';
import { testsInTap } from './tap-output.js';

export const node: Runner = (file, setting) => {
  // On stdout, what the subject prints could pass for TAP.
  const results = path.join(setting.output, `${randomUUID()}.tap`);
  return {
    args: [...compilerFor(file, setting), '--test-reporter=tap', `--test-reporter-destination=${results}`, file],
    read: () => (isFile(results) ? testsInTap(readText(results), 'tests') : []),
  };
};
