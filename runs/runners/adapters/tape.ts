import { tapeDialect } from '../../../engine/dialects/tape.js';
import { flagsAmong, nodeFlagsFor, operandsOf, PRELOADS } from '../arguments.js';
import type { Runner } from '../runner.js';
import { testsInTape } from '../tap-output.js';

export const tape: Runner<'tape'> = {
  name: 'tape',
  isProgram: (name) => name === 'tape',
  configFiles: [],
  specifier: 'tape',
  assume: (home, args) => ({ operands: operandsOf(home, args), parts: [{ base: home, globs: [] }] }),
  dialect: tapeDialect,
  command({ start, glob, needs, words }) {
    const own = flagsAmong(start?.args, PRELOADS);
    return `npx tape${needs === 'nothing' || own.length > 0 ? words(own) : ' -r tsx/cjs'} ${glob}`;
  },
  run: (files, setting) => ({
    args: [...nodeFlagsFor(files, setting), ...files],
    read: ({ stdout, stderr }) => testsInTape(stdout, stderr),
  }),
};
