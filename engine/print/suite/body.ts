import { type CallOptions, type PrintedCalls, printStatements } from '../../code/calls.js';
import type { Calls } from '../../code/exports.js';
import { printPath } from '../../code/observation.js';
import { hasResult, observedBy } from '../../code/uses.js';
import type { Dialect } from '../../dialects/dialect.js';
import { printDouble, printSpyPins } from '../../dialects/doubles.js';
import { EFFECTS } from '../../effects/effects.js';
import type { TestCase } from '../../model/test-case.js';
import { drives } from '../drives.js';
import { printAssertion, printThrow } from './assertions.js';
import type { FileScope } from './file-scope.js';
import { type Opening, openWithModules, wayToFreshModules } from './fresh.js';
import { BLOCK, fitsOneLine, namingExpected } from './naming.js';

/** The inside of a test: what it sets up and calls, then what it checks. */
export interface Body {
  readonly arrange: readonly string[];
  /** `assertion` is the index in the test's assertions; the check of a throw has none. */
  readonly checks: readonly { readonly code: string; readonly assertion?: number }[];
  readonly async: boolean;
  readonly usesContext: boolean;
}

/** A way of arranging a test. */
export interface Layout extends Pick<CallOptions, 'room' | 'nameLiterals' | 'cell'> {
  /** Write the only assertion on the last result around the call. */
  readonly wrap?: boolean;
  readonly nameExpected?: boolean;
}

/** The plainest first. */
const LAYOUTS: readonly Layout[] = [
  { wrap: true },
  { wrap: true, room: 30 },
  { wrap: true, room: 0 },
  {},
  { wrap: true, room: 30, nameExpected: true },
  { wrap: true, room: 0, nameLiterals: true },
  { wrap: true, room: 0, nameLiterals: true, nameExpected: true },
  { room: 0, nameLiterals: true, nameExpected: true },
];

export function openTest(test: Calls, file: FileScope): Opening {
  if (test.isolation === 'fresh') return openWithModules(test, file, wayToFreshModules(test, file.style));
  return { scope: file.open(), lines: [], awaits: false };
}

/** The body with the fewest lines among those that write more or less in place. */
export function printBody(test: TestCase, file: FileScope): Body {
  let best: Body | undefined;
  for (const layout of LAYOUTS) {
    const body = layOut(test, openTest(test, file), file.dialect, layout);
    if (!best || estimateLines(body) < estimateLines(best)) best = body;
    if (statementsOf(best).every(fitsOneLine)) break;
  }
  return best!;
}

export const statementsOf = ({ arrange, checks }: Body): string[] => [...arrange, ...checks.map(({ code }) => code)];

/** The statement that declares a test, one statement a line. `title` is code. */
export function printTest(title: string, body: Body, file: FileScope): Body['checks'] {
  const { dialect } = file;
  const signature = `${body.async || dialect.alwaysAsync ? 'async ' : ''}(${body.usesContext || dialect.closing ? 't' : ''})`;
  const declare = dialect.flat && file.style.isolation ? 'it' : dialect.test(file.open());
  return [
    { code: `${declare}(${title}, ${signature} => {` },
    ...[...body.arrange, ...(body.arrange.length > 0 ? [''] : [])].map((code) => ({ code })),
    ...body.checks,
    ...(dialect.closing ? [{ code: dialect.closing }] : []),
    { code: '});' },
  ];
}

/** A formatter breaks a long call into a line for each end and at least one for each argument. */
function estimateLines(body: Body): number {
  const lines = statementsOf(body).map((code) => (fitsOneLine(code) ? 1 : 2 + Math.ceil(code.length / 50)));
  // A block inside an assertion breaks the calls around it too.
  lines.push(3 * body.checks.filter(({ code }) => BLOCK.test(code)).length);
  return lines.reduce((total, count) => total + count, body.arrange.length > 0 ? 1 : 0);
}

/** The calls of a test, after the lines that pin down what it depends on. */
export function printArrangement(
  test: Calls,
  { scope, lines }: Opening,
  dialect: Dialect,
  options: CallOptions,
): { arrange: string[]; calls: PrintedCalls } {
  const { assertions = [], steps = [] } = test;
  const recorded = assertions.flatMap(({ observation }) =>
    observation.path[0]?.kind === 'calls' ? observation.root : [],
  );
  const calls = printStatements(test.sequence, steps, scope, {
    ...options,
    record: (index, callback) => (recorded.includes(index) ? dialect.record(scope, callback) : callback),
    double: (double, print, place) => printDouble(scope, dialect, double, print, place),
    restore: test.isolation === 'restore',
    chaining: test.chaining,
    partial: test.partial,
    localTime: test.localTime,
  });
  const pins = Object.entries(EFFECTS)
    .flatMap(([name, effect]) => effect.pins(test, test.effects?.includes(name) ?? false))
    .map((helper) => `${scope.helper(helper)};`);
  return {
    arrange: [...lines, ...pins, ...printSpyPins(scope, dialect, test.sequence), ...calls.setup, ...calls.lines],
    calls,
  };
}

export function layOut(test: TestCase, opening: Opening, plain: Dialect, layout: Layout): Body {
  const { wrap, room, nameLiterals, cell } = layout;
  const { sequence, assertions, throws } = test;
  const { scope } = opening;
  const last = sequence.length - 1;
  const observed = observedBy(assertions);
  const wraps =
    wrap && !throws && !drives(sequence) && hasResult(sequence[last]!) && sequence[last]!.operation.kind !== 'value';
  const once = wraps && observed.filter((index) => index === last).length === 1;
  const wrapping = once ? assertions.findIndex(({ observation }) => observation.root === last) : -1;
  // Without a message to tell them apart, an error from an inner call would pass for the expected one.
  const keepLast = throws && throws.message === undefined ? 'alone' : throws || wrapping >= 0 ? 'merged' : undefined;
  const { arrange, calls } = printArrangement(test, opening, plain, { observed, keepLast, room, nameLiterals, cell });
  const dialect = layout.nameExpected ? namingExpected(plain, calls) : plain;
  const { around } = calls;

  const looking = { scope, chaining: around.chaining, calls: dialect.calls };
  const checks = assertions.map(({ observation, expected }, assertion) => {
    const root =
      assertion === wrapping
        ? (calls.last!.awaited ? 'await ' : '') + calls.last!.code
        : around.result(observation.root);
    return { code: printAssertion(printPath(root, observation.path, looking), expected, around, dialect), assertion };
  });
  if (wrapping > 0) checks.unshift(...checks.splice(wrapping, 1));
  const thrown = throws ? printThrow(throws, calls, dialect).map((code) => ({ code })) : [];
  return {
    arrange,
    checks: [...thrown, ...checks].flatMap((check) => check.code.split('\n').map((code) => ({ ...check, code }))),
    async:
      opening.awaits ||
      calls.awaits ||
      calls.last?.awaited === true ||
      assertions.some(({ observation }) => observation.path.some(({ kind }) => kind === 'text')),
    usesContext: scope.usesContext,
  };
}
