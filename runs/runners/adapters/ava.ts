import path from 'node:path';
import picomatch from 'picomatch';
import { avaDialect } from '../../../engine/dialects/ava.js';
import { isInside, relativePath } from '../../../sandbox/paths.js';
import { recordOf, stringsOf } from '../../package-json.js';
import { flagsAmong, operandsOf, optionValues } from '../arguments.js';
import type { Configuration } from '../configuration.js';
import { binaryOf } from '../installed.js';
import { probe } from '../probe.js';
import { configsNamed, type Runner } from '../runner.js';
import { testsInTap } from '../tap-output.js';

const CONFIG = /^--config$/;
const HELPERS = ['!**/_!(_*)', '!**/_!(*_)/**'];

function configurationOf(home: string, args: readonly string[], config: Record<string, unknown>): Configuration {
  const listed = Array.isArray(config.extensions) ? config.extensions : Object.keys(recordOf(config.extensions));
  const typed = config.typescript ? stringsOf(recordOf(config.typescript).extensions ?? 'ts') : [];
  const end = `.@(${[...(listed.length > 0 ? listed : ['cjs', 'mjs', 'js']), ...typed].join('|')})`;
  const usual = ['?(src|source)/test', 'test', '**/@(__tests__|test|tests)/**/*', '**/*.@(spec|test)', '**/test-*'];
  const own = stringsOf(config.files);
  const globs = own.some((glob) => !glob.startsWith('!'))
    ? own.map((glob) => glob.replace(/^([^!].*)\*\*(\/\*)?$/, `$1**/*${end}`))
    : [...usual.map((glob) => glob + end), ...own, '!**/@(test|tests)/**/@(helper|fixture)?(s)/**'];
  const env = recordOf(config.environmentVariables) as Record<string, string>;
  return { operands: operandsOf(home, args), parts: [{ base: home, globs: [...globs, ...HELPERS], env }] };
}

export const ava: Runner<'ava'> = {
  name: 'ava',
  isProgram: (name) => name === 'ava',
  configFiles: configsNamed('ava.config'),
  specifier: 'ava',
  assume: (home, args) => configurationOf(home, args, {}),
  async ask(asking) {
    const args = asking.start?.args ?? [];
    return configurationOf(asking.home, args, await probe('ava', asking, optionValues(args, CONFIG)));
  },
  narrows: (operand, file, home) =>
    isInside(path.resolve(home, operand), file) || picomatch.isMatch(relativePath(home, file), operand),
  dialect: avaDialect,
  helperPrefix: '_',
  usesThreads: () => true,
  command: ({ start, glob, words }) => `npx ava${words(flagsAmong(start?.args, CONFIG))} ${glob}`,
  run: ([file], { home, start }) => ({
    args: [binaryOf('ava', home), '--tap', ...flagsAmong(start?.args, CONFIG), relativePath(home, file!)],
    read: ({ stdout }) => testsInTap(stdout, 'tests'),
  }),
};
