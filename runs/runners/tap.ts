import { compilerFor } from './arguments.js';
import { CANNOT_LOAD, complaintIn } from './outcome.js';
import type { Runner } from './runner.js';
import { testsInTap } from './tap-output.js';

export const tap: Runner = (file, setting) => ({
  args: [...compilerFor(file, setting), file],
  read: ({ stdout, stderr }) => (CANNOT_LOAD.test(stderr) ? complaintIn(stderr) : testsInTap(stdout, 'assertions')),
});
