import assert from 'node:assert';
import fc from 'fast-check';
import istanbul from 'istanbul-lib-instrument';
import t from 'tap';
import { evaluate, instrumented } from '../../support/instrumented.js';
import { observe, observePlain, programs } from '../../support/programs.js';

/** A larger number tries more programs, from another seed. */
const scale = Number(process.env.PROPERTY_SCALE ?? 1);
const holds = (runs, law) =>
  fc.check(fc.property(programs, law), { seed: scale, numRuns: runs * scale, endOnFailure: true });
const verdict = ({ failed, counterexample, errorInstance }) =>
  failed ? `${counterexample[0]}\n${errorInstance}` : 'holds';

/** The hits of each kind of target, in an order that does not depend on ids. */
function hitsByIstanbul(code, run) {
  const instrumenter = istanbul.createInstrumenter({ coverageGlobalScope: 'store', coverageGlobalScopeFunc: false });
  const store = {};
  run((variables) => evaluate(instrumenter.instrumentSync(code, 'subject.js'), { ...variables, store }));
  const { s, b, f, statementMap } = Object.values(store.__coverage__)[0];
  const statements = Object.entries(s).map(
    ([id, hits]) => `${statementMap[id].start.line}:${statementMap[id].start.column} ${hits}`,
  );
  return [statements.sort(), Object.values(b).flat().sort(), Object.values(f).sort()];
}

function ownHits(code, run, build) {
  const { load, targets, probes } = instrumented(code, build);
  run(load);
  const all = targets.map((target, id) => ({ ...target, hits: probes.counts[id] }));
  const of = (kind, describe) =>
    all
      .filter((target) => target.kind === kind)
      .map(describe)
      .sort();
  return [
    of('statement', ({ start, hits }) => `${start.line}:${start.column} ${hits}`),
    of('branch', ({ hits }) => hits),
    of('function', ({ hits }) => hits),
  ];
}

t.test('both builds behave like the original, on the same lines, and count the same', async (t) => {
  const result = holds(300, (code) => {
    const expected = observePlain(code);
    const [quiet, listening, mutation] = ['coverage', 'coverage', 'mutation'].map((build) => instrumented(code, build));
    listening.probes.hints = [];
    listening.probes.wanted.fill(1);
    for (const { load, output, probes } of [quiet, listening, mutation]) {
      assert.deepStrictEqual(observe(load), expected);
      assert.strictEqual(output.split('\n').length, code.split('\n').length);
      assert.deepStrictEqual(
        quiet.targets.filter((_, id) => probes.counts[id] !== quiet.probes.counts[id]),
        [],
      );
    }
  });
  t.equal(verdict(result), 'holds');
});

t.test("hits are istanbul's", async (t) => {
  const result = holds(40, (code) => {
    // istanbul's probes take the names of these functions away, which changes what the program does.
    fc.pre(!/f\.name|\?\.name/.test(code));
    assert.deepStrictEqual(ownHits(code, observe), hitsByIstanbul(code, observe));
  });
  t.equal(verdict(result), 'holds');
});

t.test("ignore hints are istanbul's", async (t) => {
  const code = `
    /* istanbul ignore next */ function skipped(a) { return a ? 1 : 2; }
    /* istanbul ignore if */ if (skipped(0) === 1) { skipped(1); } else skipped(2);
    /* istanbul ignore else */ if (skipped(0)) skipped(3);
    skipped(0) || /* istanbul ignore next */ skipped(4) || skipped(5);
    skipped(0) ? /* istanbul ignore next */ (() => 1) : 2;
    switch (1) { /* istanbul ignore next */ case 0: skipped(); default: }
    class A { /* istanbul ignore next */ constructor() { this.a = 1; } /* istanbul ignore next */ b() { return 1; } #c() { return 2; } }
    module.exports = { /* istanbul ignore next */ d() { return 1; }, /* istanbul ignore next */ e: function () { return 1; } };
    // istanbul ignore next
    var f = 1, g = () => 2;
    outer: for (const x of [1, 2]) continue outer;`;
  const run = (load) => load();
  t.strictSame(ownHits(code, run), hitsByIstanbul(code, run));
  t.strictSame(instrumented('/* istanbul ignore file */ if (1) module.exports = () => 1;').targets, []);
});

t.test('a mutant acts like its replacement, and like the original unless it was infected', async (t) => {
  const result = holds(60, (code) => {
    const { load, mutants, probes } = instrumented(code, 'mutation');
    const original = observe(load);
    const infected = new Set(probes.infected.subarray(0, probes.infectedCount));
    const lines = code.split('\n');
    const offset = ({ line, column }) => lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, column);
    for (const [id, { start, end, kind, replacement }] of mutants.entries()) {
      probes.mutant = id;
      probes.reset(2000);
      const actual = observe(load);
      if (probes.exhausted) continue;
      const isStatement = /^(block|case|removed)/.test(kind) || replacement.startsWith('for');
      const text = isStatement || /^(optional|method|update)$/.test(kind) ? replacement : `(0,${replacement})`;
      const mutated = code.slice(0, offset(start)) + text + code.slice(offset(end));
      assert.deepStrictEqual(actual, observePlain(mutated), `${kind} at ${start.line}:${start.column}: ${replacement}`);
      // A forced condition also skips calls and getters, and infection looks only at its value.
      if (!infected.has(id) && kind !== 'condition' && kind !== 'logic') {
        assert.deepStrictEqual(actual, original, `uninfected ${kind} at ${start.line}:${start.column}: ${replacement}`);
      }
    }
  });
  t.equal(verdict(result), 'holds');
});
