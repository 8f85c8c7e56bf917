import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { assertStyle, borrowedClock } from '../../../engine/dialects/assert-style.js';
import type { Dialect } from '../../../engine/dialects/dialect.js';
import { stringsOf } from '../../package-json.js';
import {
  COMPILER,
  flagsAmong,
  leavesTypesToNode,
  nodeFlagsFor,
  operandsOf,
  optionValues,
  PRELOADS,
} from '../arguments.js';
import type { Configuration } from '../configuration.js';
import { binaryOf } from '../installed.js';
import { jsonIn } from '../json-output.js';
import { probe } from '../probe.js';
import { configsNamed, type Runner } from '../runner.js';

type Listed = { readonly fullTitle: string; readonly file?: string; readonly err?: { readonly message?: string } }[];

/** The options that choose tests or say how they are reported. Mocha gives each under its aliases too. */
const NOT_FOR_OUR_RUN =
  /^(_|spec|config|package|reporter(-options?)?|R|O|parallel|p|bail|b|watch|w|f?grep|g|f|invert|i)$/;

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

function configurationOf(home: string, options: Record<string, unknown>): Configuration {
  const extensions = stringsOf(options.extension).flatMap((text) => text.split(','));
  const ends = (extensions.length > 0 ? extensions : ['js', 'cjs', 'mjs']).map((end) => end.replace(/^\./, ''));
  const inFolder = `${options.recursive ? '**/' : ''}*.@(${ends.join('|')})`;
  const ignored = [options.ignore, options.exclude].flatMap(stringsOf).map((glob) => `!${glob}`);
  const loaders = [options.require, options.import, options.loader, options['node-option']].flatMap(stringsOf);
  return {
    operands: stringsOf(options._).filter((word) => word !== 'inspect'),
    parts: [{ base: home, globs: [`test/${inFolder}`, ...ignored], inFolder }],
    compiles: loaders.some((name) => COMPILER.test(name)),
    options: Object.fromEntries(Object.entries(options).filter(([name]) => !NOT_FOR_OUR_RUN.test(name))),
  };
}

export const mocha: Runner<'mocha'> = {
  name: 'mocha',
  isProgram: (name) => /^(_|ts-)?mocha$/.test(name),
  configFiles: configsNamed('.mocharc', 'yaml', 'yml', 'jsonc', 'json'),
  specifier: 'mocha',
  globals: /\b(describe|it|test|suite)\b/,
  assume: (home, args) =>
    configurationOf(home, {
      _: operandsOf(home, args),
      recursive: args.includes('--recursive'),
      extension: optionValues(args, /^--extension$/),
    }),
  async ask(asking) {
    const { args = [], program } = asking.start ?? {};
    const compiler = program === 'ts-mocha' ? ['--require', 'ts-mocha'] : [];
    const own =
      program === 'ts-mocha' ? args.filter((word) => !flagsAmong(args, /^(-p|--project)$/).includes(word)) : args;
    return configurationOf(asking.home, await probe('mocha', asking, [...compiler, ...own]));
  },
  dialect,
  command({ start, glob, needs, compiles, typed, withTsNode, words }) {
    const own = words(flagsAmong(start?.args, RegExp(`${PRELOADS.source}|^--config$`)));
    const isLoadable = needs === 'nothing' || compiles || (typed && leavesTypesToNode(start));
    const compiler = isLoadable ? '' : withTsNode ? ' --require ts-node/register' : ' --import=tsx';
    return `npx ${start?.program === 'ts-mocha' ? 'ts-mocha' : 'mocha'}${own}${compiler} ${glob}`;
  },
  runsSeveral: true,
  run: async (files, setting) => {
    const { home, output, start } = setting;
    // Mocha adds the files that its config names to those on the command line.
    const { options, compiles } = await setting.configuration();
    const config = path.join(output, `${randomUUID()}.json`);
    writeFileSync(config, JSON.stringify({ ...options }));
    const ours = ['--config', config, '--no-package', '--reporter', 'json', '--exit'];
    const nodeFlags = nodeFlagsFor(compiles ? [] : files, {
      ...setting,
      needsCompiler: setting.needsCompiler && !compiles,
      start: start && { ...start, args: [] },
    });
    return {
      args: [...nodeFlags, binaryOf('mocha', home), ...ours, ...files],
      read({ stdout }, file) {
        const report = /\{\n {2}"stats": \{\n(?: .*\n)*\}/.exec(stdout.slice(stdout.lastIndexOf('{\n  "stats"')));
        const { passes = [], failures = [] } = jsonIn<{ passes: Listed; failures: Listed }>(report?.[0]);
        return [...passes, ...failures].flatMap((test, i) =>
          files.length > 1 && test.file && test.file !== file
            ? []
            : { title: test.fullTitle, passed: i < passes.length, message: test.err?.message },
        );
      },
    };
  },
};
