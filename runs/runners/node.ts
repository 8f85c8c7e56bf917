import { compilerFor } from './arguments.js';
import type { Runner } from './runner.js';
import { testsInTap } from './tap-output.js';

export const node: Runner = (file, setting) => ({
  args: [...compilerFor(file, setting), '--test-reporter=tap', file],
  read: ({ stdout }) => testsInTap(stdout, 'tests'),
});
