import t from 'tap';
import { survivorsOf } from '../../../runs/report/survivors.js';

t.test('a survivor shows the code that it replaces', async (t) => {
  const files = [{ path: 'a.js', text: 'if (a <  b) {\r\n  go();\r\n}' }];
  const mutant = ([line, column], end) => ({
    file: 'a.js',
    start: { line, column },
    end: { line: end[0], column: end[1] },
  });
  const mutants = [mutant([1, 4], [1, 10]), mutant([1, 12], [3, 1]), mutant([2, 2], [2, 7])];
  t.same(
    survivorsOf(mutants, files).map(({ original }) => original),
    ['a <  b', '{ …', 'go();'],
  );
});
