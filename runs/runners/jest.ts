import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { declaredFormat, isTypeScript } from '../../sandbox/modules/format.js';
import { flagsOf } from './arguments.js';
import { binaryOf } from './choose.js';
import { testsInJson } from './json-output.js';
import type { Runner } from './runner.js';

export const jest: Runner = (file, { home, output }) => {
  const results = path.join(output, `${randomUUID()}.json`);
  const native = declaredFormat(file) === 'module' && !isTypeScript(file) ? ['--experimental-vm-modules'] : [];
  const ours = ['--runInBand', '--ci', '--forceExit', '--coverage=false', '--watchman=false', '--json'];
  const places = [`--outputFile=${results}`, `--cacheDirectory=${path.join(output, 'jest')}`];
  const flags = flagsOf('jest', home, /^(-c|--(config|env))$/);
  return {
    args: [...native, binaryOf('jest', home), ...ours, ...places, ...flags, '--runTestsByPath', file],
    read: () => testsInJson(results, file),
  };
};
