import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { readRunnerConfig } from '../project/runner/config-file.js';
import { compilerFor, flagsOf } from './arguments.js';
import { binaryOf } from './choose.js';
import { jsonIn } from './json-output.js';
import type { Runner } from './runner.js';

type Listed = { readonly fullTitle: string }[];

export const mocha: Runner = async (file, setting) => {
  const { home, output } = setting;
  // Mocha adds the files that its config names to those on the command line.
  const { spec: _, reporter: __, ...options } = (await readRunnerConfig('mocha', home)) ?? {};
  const config = path.join(output, `${randomUUID()}.json`);
  writeFileSync(config, JSON.stringify({ ...options, parallel: false, bail: false, watch: false }));
  const flags = flagsOf('mocha', home, /^(-r|-u|-t|--(require|import|ui|timeout))$/);
  const isCompiled = /ts|swc|babel|esbuild/.test(
    JSON.stringify([flags, options.require, options.import, options.loader]),
  );
  const ours = ['--config', config, '--no-package', '--reporter', 'json', '--exit'];
  return {
    args: [...(isCompiled ? [] : compilerFor(file, setting)), binaryOf('mocha', home), ...ours, ...flags, file],
    read({ stdout }) {
      const report = /\{\n {2}"stats": \{\n(?: .*\n)*\}/.exec(stdout.slice(stdout.lastIndexOf('{\n  "stats"')));
      const { passes = [], failures = [] } = jsonIn<{ passes: Listed; failures: Listed }>(report?.[0]);
      return [...passes, ...failures].map(({ fullTitle }, i) => ({ title: fullTitle, passed: i < passes.length }));
    },
  };
};
