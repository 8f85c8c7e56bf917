import fc from 'fast-check';
import t from 'tap';
import { referencesOf } from '../../../engine/model/reindex.js';
import { Random } from '../../../engine/random.js';
import { Fitness } from '../../../engine/strategies/genetic/fitness.js';
import { crossover } from '../../../engine/strategies/genetic/operators.js';
import { fittest } from '../../../engine/strategies/genetic/preference-sorting.js';

// function f(a, b, c) { if (a === 1) { if (b === 2 && c === 3) inner(); } }
const [F, A, NOT_A, OUTER, B, NOT_B, C, NOT_C, INNER] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const condition = (parent) => ({ kind: 'condition', parent });
const TARGETS = [
  { kind: 'function', parent: -1 },
  condition(F),
  condition(F),
  { kind: 'branch', parent: F, guard: A },
  ...[OUTER, OUTER, B, B].map(condition),
  { kind: 'branch', parent: OUTER, guard: { all: [B, C] } },
];

function testOf(hit, missed, sound = true) {
  const ids = [...hit, ...missed.map(([id]) => id)];
  const distances = [...hit.map(() => 0), ...missed.map(([, distance]) => distance)];
  return { entry: { sound }, trace: { ids, distances, runs: ids.map(() => 1) } };
}
const none = testOf([], []);
const far = testOf([F, NOT_A], [[A, 0.75]]);
const nearer = testOf([F, NOT_A], [[A, 0.5]]);
const inside = testOf(
  [F, A, OUTER, NOT_B],
  [
    [NOT_A, 0.5],
    [B, 0.5],
  ],
);
const last = testOf(
  [F, A, OUTER, B, NOT_C],
  [
    [NOT_A, 0.5],
    [NOT_B, 0.5],
    [C, 0.25],
  ],
);

t.test("a test's fitness is its approach level plus the distance where it turned away", async (t) => {
  const fitness = new Fitness(TARGETS, []);
  const scores = [none, far, inside, last].map((test) => fitness.ofTest(test, [INNER])[0]);
  t.same(scores, [3, 1.75, 1.5 / 2.5, 0.25 / 1.25]);
  t.same(fitness.ofTest(inside, [F, OUTER, B, C]), [0, 0, 0.5, 1.5]);
  t.same(fitness.ofTest(testOf([F], [], false), [F]), [0.5], 'a run that cannot be a test covers nothing');
});

t.test("a suite's fitness counts a distance only for a condition that ran twice", async (t) => {
  const fitness = new Fitness(TARGETS, []);
  const suites = [[], [far], [far, nearer], [far, inside], [far, inside, last]];
  t.same(
    suites.map((suite) => fitness.ofSuite(suite)),
    [7, 5, 4.5, 3, 1],
  );
  t.equal(new Fitness(TARGETS, [F, NOT_A]).ofSuite([]), 5, 'what loading covers is no goal');
});

t.test('preference sorting', async (t) => {
  const candidates = [
    { name: 'dominated', scores: [3, 3], length: 1 },
    { name: 'balanced', scores: [2, 2], length: 1 },
    { name: 'long', scores: [1, 8], length: 9 },
    { name: 'short', scores: [1, 9], length: 2 },
    { name: 'second', scores: [9, 1], length: 5 },
  ];
  const namesOf = (size) => fittest(candidates, size).map(({ name }) => name);
  t.same(namesOf(5), ['short', 'second', 'balanced', 'long', 'dominated']);
  t.same(namesOf(1), ['short', 'second'], 'the best for an objective is never lost');
});

t.test('crossover gives each call a receiver of the type that it had', async (t) => {
  const parent = fc.array(fc.tuple(fc.constantFrom('A', 'B', 'C'), fc.nat()), { minLength: 1 }).map((rows) => {
    const types = rows.map(([type]) => type);
    const sequence = rows.map(([, pick], at) => {
      const receiver = at === 0 || pick % 3 === 0 ? undefined : pick % at;
      return { operation: { on: types[receiver] }, receiver, args: [] };
    });
    return { sequence, types };
  });
  const property = fc.property(parent, parent, fc.nat(99), (head, tail, percent) => {
    const { sequence, types } = crossover({ random: new Random(1) }, head, tail, percent / 100);
    return (
      sequence.at(-1).operation === tail.sequence.at(-1).operation &&
      sequence.every((one, at) => types[one.receiver] === one.operation.on && referencesOf(one).every((i) => i < at))
    );
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1 }));
});
