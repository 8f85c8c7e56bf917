import t from 'tap';
import { stepsToMatch } from '../../../engine/oracles/faults/match-steps.js';

const MOST = 100_000;
const TEXT = `${'a'.repeat(40)}!`;

t.test('a pattern that can split a text in many ways uses up its steps', async (t) => {
  for (const pattern of [/^(a+)+$/, /(a|a)*$b/, /^(?:a|aa)+?$/, /^(?=(\p{L}*)*$)/u, /^(A{1,30})+\b$/i])
    t.equal(stepsToMatch(pattern, TEXT, MOST), MOST, String(pattern));
});

t.test('one that cannot, or that matches before it has to go back, does not', async (t) => {
  for (const pattern of [/^a+$/, /a*a*b/, /^(a+)+/, /^(a*)*!$/, /^(a+,)*$/, /^(?!a)(a+)+$/, /^(A+)+$/, /b(a+)+$/y])
    t.ok(stepsToMatch(pattern, TEXT, MOST) < MOST, String(pattern));
});
