import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { readText } from '../../sandbox/modules/paths.js';
import { flagsOf } from './arguments.js';
import { binaryOf } from './choose.js';
import { testsInJson } from './json-output.js';
import type { Runner } from './runner.js';

export const vitest: Runner = (file, { home, output }) => {
  const results = path.join(output, `${randomUUID()}.json`);
  const ours = ['--pool=forks', '--coverage.enabled=false', '--reporter=json', `--outputFile=${results}`];
  const flags = flagsOf('vitest', home, /^(-c|--(config|environment))$/);
  const globals = /['"]vitest['"]/.test(readText(file)) ? [] : ['--globals'];
  return {
    args: [binaryOf('vitest', home), 'run', file, ...ours, ...flags, ...globals],
    read: () => testsInJson(results, file),
  };
};
