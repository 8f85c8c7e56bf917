import t from 'tap';
import { survivorsOf } from '../../../runs/report/survivors.js';

t.test('a survivor shows the code that it replaces', async (t) => {
  const files = [{ path: 'a.js', text: 'if (a <  b) {\r\n  go();\r\n}' }];
  const mutant = ([line, column], end) => ({
    file: 'a.js',
    replacement: '',
    start: { line, column },
    end: { line: end[0], column: end[1] },
  });
  const mutants = [mutant([1, 4], [1, 10]), mutant([1, 12], [3, 1]), mutant([2, 2], [2, 7])];
  t.same(
    survivorsOf(mutants, files).map(({ original }) => original),
    ['a <  b', '{ go(); }', 'go();'],
  );
});

t.test('a long survivor is shown where it differs', async (t) => {
  const start = `isReady(${'order, '.repeat(12)}'now')`;
  const text = `${start} && paid`;
  const mutant = { file: 'a.js', start: { line: 1, column: 0 }, end: { line: 1, column: text.length } };
  const [{ shown }] = survivorsOf(
    [{ ...mutant, replacement: `${start.replaceAll("'", '"')} || paid` }],
    [{ path: 'a.js', text }],
  );
  t.match(shown, [/^….*'now'\) && paid$/, /^….*"now"\) \|\| paid$/]);
});
