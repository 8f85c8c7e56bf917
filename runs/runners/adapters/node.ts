import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { nodeDialect } from '../../../engine/dialects/node.js';
import { isFile, readText } from '../../../sandbox/paths.js';
import { compilerFor } from '../arguments.js';
import { operandsOf, plainRules } from '../rules.js';
import type { Runner } from '../runner.js';
import { testsInTap } from '../tap-output.js';

export const node: Runner = {
  name: 'node',
  script: /\b(node|tsx)\b[^&|;]*\s--test(?![\w-])/,
  configFiles: [],
  specifier: 'node:test',
  ask: (home, _config, args) => plainRules(home, operandsOf(home, args)),
  dialect: nodeDialect,
  command({ folder, glob, suffix, typed, needs, hasTsx, withTsNode }) {
    // Node 20 takes no globs and finds only JavaScript in a folder; later versions take no folders.
    const onNode20 = !typed && suffix.startsWith('.test.') ? folder : `${folder}/*${suffix}`;
    const files = process.versions.node.startsWith('20.') ? onNode20 : glob;
    if (needs === 'nothing') return `node --test ${files}`;
    if (withTsNode && needs === 'metadata') return `node --require ts-node/register/transpile-only --test ${files}`;
    return `npx ${hasTsx ? '' : '--yes '}tsx --test ${files}`;
  },
  run: (file, setting) => {
    // On stdout, what the subject prints could pass for TAP.
    const results = path.join(setting.output, `${randomUUID()}.tap`);
    return {
      args: [...compilerFor(file, setting), '--test-reporter=tap', `--test-reporter-destination=${results}`, file],
      read: () => (isFile(results) ? testsInTap(readText(results), 'tests') : []),
    };
  },
};
