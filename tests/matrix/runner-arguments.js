import path from 'node:path';
import { MODULES } from '../end-to-end/command.js';

export const bin = (file) => path.join(MODULES, file);

/** What Node is given, before the files, to start each runner that fossick's own tests have installed. */
export const RUNNERS = {
  node: ['--test'],
  tap: [],
  mocha: [bin('mocha/bin/mocha.js')],
  jest: ['--experimental-vm-modules', bin('jest/bin/jest.js'), '-i', '--config={"transform":{}}'],
  vitest: [bin('vitest/vitest.mjs'), 'run'],
};
