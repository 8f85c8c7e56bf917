import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { nodeDialect } from '../../../engine/dialects/node.js';
import { isFile, readText } from '../../../sandbox/paths.js';
import {
  COMPILER,
  flagsAmong,
  leavesTypesToNode,
  nodeFlagsFor,
  operandsOf,
  PRELOADS,
  STRIPS_TYPES,
  stripsTypes,
} from '../arguments.js';
import type { Runner } from '../runner.js';
import { testsInTap } from '../tap-output.js';

const isNode20 = process.versions.node.startsWith('20.');
const stripping = (args: readonly string[]) => args.filter((word) => STRIPS_TYPES.test(word));

export const node: Runner<'node'> = {
  name: 'node',
  isProgram: (name, args) => /^(node|tsx)$/.test(name) && args.includes('--test'),
  configFiles: [],
  specifier: 'node:test',
  assume(home, args) {
    const ending = stripsTypes() || stripping(args).length > 0 ? '?([cm])[jt]s' : '?([cm])js';
    const names = `@(test|test-*|*[._-]test).${ending}`;
    const globs = [`**/${names}`, `**/test/**/*.${ending}`];
    return { operands: operandsOf(home, args), parts: [{ base: home, globs, inFolder: `**/${names}` }] };
  },
  dialect: nodeDialect,
  command({ start, folder, glob, suffix, typed, needs, hasTsx, withTsNode, words }) {
    // Node 20 takes no globs and finds only JavaScript in a folder; later versions take no folders.
    const onNode20 = !typed && suffix.startsWith('.test.') ? folder : `${folder}/*${suffix}`;
    const files = isNode20 ? onNode20 : glob;
    if (needs === 'nothing') return `node --test ${files}`;
    const own = [...flagsAmong(start?.args, PRELOADS), ...stripping(start?.args ?? [])];
    if (start?.program === 'node' && (COMPILER.test(own.join(' ')) || (typed && leavesTypesToNode(start))))
      return `node${words(own)} --test ${files}`;
    if (withTsNode && needs === 'metadata') return `node --require ts-node/register/transpile-only --test ${files}`;
    return `npx ${hasTsx ? '' : '--yes '}tsx --test ${files}`;
  },
  run: (files, setting) => {
    // On stdout, what the subject prints could pass for TAP.
    const results = path.join(setting.output, `${randomUUID()}.tap`);
    const reporter = ['--test-reporter=tap', `--test-reporter-destination=${results}`];
    return {
      args: [...nodeFlagsFor(files, setting), ...reporter, ...files],
      read: () => (isFile(results) ? testsInTap(readText(results), 'tests') : []),
    };
  },
};
