import t from 'tap';
import { failedIn } from '../../../runs/suite/proof/blame.js';

const present = new Map(['adds', 'subtracts', 'divides'].map((title) => [{ title, test: title }, {}]));
const resultOf = (tests, title) => ({ tests: new Map(tests), failures: [{ title, message: 'broken' }] });

t.test('a failure is laid to its test, or else to the tests that it kept from running', async (t) => {
  const sum = ['sum › adds', true];
  t.same(failedIn({ present }, resultOf([sum, ['sum › divides', false]], 'sum › divides')), [['divides', 'broken']]);
  t.same(failedIn({ present }, resultOf([sum, ['others', false]], 'others')), [
    ['subtracts', 'broken'],
    ['divides', 'broken'],
  ]);
});
