import { realpathSync } from 'node:fs';
import t from 'tap';
import { baselineOf, isWorse, sizesOf, traceOf } from '../../../runs/score/baseline.js';
import { killedAmong } from '../../../runs/score/mutants.js';
import { SuiteCopy } from '../../../runs/score/suite-copy.js';
import { findTestFiles } from '../../../runs/score/test-files.js';
import { openSubject } from '../../../sandbox/open-subject.js';
import { fossick } from '../../support/competition.js';
import { writeTree } from '../../support/file-tree.js';

const IS_OVER = 'const cache = {};\nconst isOver = (n) => (cache[n] ??= n > 3);\n';

for (const [format, source] of [
  ['commonjs', `require('node:fs'); require('node:https');\n${IS_OVER}module.exports = { isOver };`],
  ['module', `import 'node:fs'; import 'node:https';\n${IS_OVER}export { isOver };`],
]) {
  t.test(`one process kills the mutants of a subject that can reach outside: ${format}`, async (t) => {
    const root = writeTree(t, { 'package.json': { type: format, main: 'index.js' }, 'index.js': source });
    fossick(root, ['generate', '--max-sequences', '100', '--jobs', '1', '--out', 'suite']);
    const entries = [{ module: 'index.js', format, name: 'limits' }];
    const subject = await openSubject({ root, entries, env: {}, setup: [], aliases: {} });
    const stage = new SuiteCopy(
      subject,
      await findTestFiles(['suite'], root, root),
      realpathSync(writeTree(t, {})),
      {},
    );
    t.equal(stage.files.length, 1, 'a support file is no test file');
    const [file] = stage.files;
    const baseline = await baselineOf(stage, file, 60_000);
    stage.instrument();
    const traced = await traceOf(stage, baseline, 60_000);
    t.equal(traced.covered.size, subject.targets.length);

    const expected = new Set();
    for (const mutant of traced.reached) {
      if (isWorse(await stage.run(file, 60_000, { ...sizesOf(stage), mutant }), traced)) expected.add(mutant);
    }
    const runs = t.capture(stage.container, 'run', stage.container.run);
    const killed = await killedAmong(stage, [traced], [...traced.reached], { jobs: 1, onTried() {} });
    t.ok(expected.size > 2);
    t.same(killed, expected);
    t.equal(runs.calls.length, 1);
  });
}
