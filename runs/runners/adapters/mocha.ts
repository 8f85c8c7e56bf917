import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { assertStyle, borrowedClock } from '../../../engine/dialects/assert-style.js';
import type { Dialect } from '../../../engine/dialects/dialect.js';
import { stringsOf } from '../../package-json.js';
import { compilerFor, flagsOf } from '../arguments.js';
import { configsNamed, readRunnerConfig } from '../config-file.js';
import { binaryOf } from '../installed.js';
import { jsonIn } from '../json-output.js';
import { globRules, operandsOf, optionValues, within } from '../rules.js';
import type { Runner } from '../runner.js';

type Listed = { readonly fullTitle: string }[];

const cleanUp: Dialect['cleanUp'] = (scope, action) => `${scope.helper('cleanUp', action)};`;

const dialect: Dialect = {
  ...assertStyle,
  ...borrowedClock(cleanUp),
  group: (scope) => scope.imported('mocha', 'describe'),
  test: (scope) => scope.imported('mocha', 'it'),
  sharesProcess: true,
  cleanUp,
  afterEach: (scope) => scope.imported('mocha', 'afterEach'),
  record: (scope, callback) => scope.helper('recording', callback),
  calls: (_scope, callback) => `${callback}.calls`,
};

export const mocha: Runner = {
  name: 'mocha',
  script: /(?<![\w.=-])(_|ts-)?mocha(?![\w./-])/,
  configFiles: configsNamed('.mocharc', 'yaml', 'yml', 'jsonc', 'json'),
  specifier: 'mocha',
  globals: /\b(describe|it|test|suite)\b/,
  ask(home, config, args) {
    const extensions = [...stringsOf(config.extension), ...optionValues(args, /^--extension$/)].flatMap((text) =>
      text.split(','),
    );
    const ends = (extensions.length > 0 ? extensions : ['js', 'cjs', 'mjs']).map((end) => end.replace(/^\./, ''));
    const inFolder = `${config.recursive || args.includes('--recursive') ? '**/' : ''}*.@(${ends.join('|')})`;
    const specs = [...stringsOf(config.spec), ...operandsOf(home, args)];
    const loaders = [config.require, config.import, config.loader, config['node-option']].flatMap(stringsOf);
    return {
      ...globRules(home, specs.length > 0 ? specs.map((spec) => within(home, spec, inFolder)) : [`test/${inFolder}`]),
      compiles: loaders.some((name) => /ts|swc|babel|esbuild/.test(name)),
    };
  },
  dialect,
  command({ config, glob, needs, compiles, withTsNode }) {
    const compiler = withTsNode ? ' --require ts-node/register' : ' --import=tsx';
    return `npx mocha${config}${needs !== 'nothing' && !compiles ? compiler : ''} ${glob}`;
  },
  run: async (file, setting) => {
    const { home, output } = setting;
    // Mocha adds the files that its config names to those on the command line.
    const { spec: _, reporter: __, ...options } = (await readRunnerConfig(mocha, home)) ?? {};
    const config = path.join(output, `${randomUUID()}.json`);
    writeFileSync(config, JSON.stringify({ ...options, parallel: false, bail: false, watch: false }));
    const flags = flagsOf(mocha, home, /^(-r|-u|-t|--(require|import|ui|timeout))$/);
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
  },
};
