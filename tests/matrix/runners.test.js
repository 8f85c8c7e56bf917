import t from 'tap';
import { CJS, ESM, holds, NEWEST_NODE } from './project.js';

const commonJs = { files: { 'index.js': CJS } };
const modules = { files: { 'index.js': ESM }, manifest: { type: 'module' } };

/** The oldest and the newest supported version of each runner. */
const RUNNERS = {
  'jest@26': { ...commonJs, test: 'jest' },
  'jest@30': { ...commonJs, test: 'jest' },
  'vitest@1': { ...modules, test: 'vitest run' },
  'vitest@5': { ...modules, test: 'vitest run', node: NEWEST_NODE },
  'mocha@8': { ...commonJs, test: 'mocha --recursive' },
  'mocha@12': { ...modules, test: 'mocha' },
  'tap@16': { ...commonJs, test: 'tap --no-coverage' },
  'tap@21': { ...commonJs, test: 'tap --disable-coverage --allow-empty-coverage' },
  'ava@4': { ...commonJs, test: 'ava' },
  'ava@8': { ...modules, test: 'ava', node: NEWEST_NODE },
  'tape@4': { ...commonJs, test: 'tape test/*.js' },
  'tape@5': { ...modules, test: 'tape "test/**/*.js"' },
};
for (const [runner, setUp] of Object.entries(RUNNERS)) {
  t.test(runner, async (t) => {
    const { report, text } = holds(t, { ...setUp, packages: [runner] });
    t.equal(report.suite.framework, runner.split('@')[0]);
    t.match(text, /fossick-world/);
  });
}
