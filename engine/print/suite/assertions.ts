import type { PrintedCalls } from '../../code/calls.js';
import { isIdentifierName, printMember, printPrimitive, printString } from '../../code/literals.js';
import { chain } from '../../code/statement.js';
import { printValue, type Surroundings } from '../../code/values.js';
import { printProperties } from '../../dialects/assert-style.js';
import type { Dialect, ErrorPattern } from '../../dialects/dialect.js';
import { detailsOf, type Expectation, type Thrown } from '../../model/test-case.js';
import { isNode } from '../../model/value.js';

const BY_IDENTITY = ['ref', 'export', 'symbol', 'file'];

/** The statement which asserts that the code `actual` gives what is expected. */
export function printAssertion(actual: string, expected: Expectation, around: Surroundings, dialect: Dialect): string {
  const { scope } = around;
  switch (expected.kind) {
    case 'equal': {
      const { value } = expected;
      // Node 20 holds that no two invalid dates are equal.
      if (isNode(value) && value.kind === 'date' && Number.isNaN(value.time)) {
        return dialect.same(scope, chain(actual, '.getTime()', false), 'NaN');
      }
      const compare = isNode(value) && !BY_IDENTITY.includes(value.kind) ? dialect.equal : dialect.same;
      return compare(scope, actual, printValue(value, around));
    }
    case 'close':
      if (!Number.isFinite(expected.value)) return dialect.same(scope, actual, printPrimitive(expected.value));
      return dialect.close(scope, actual, expected.value);
    case 'matches': {
      const pattern = printValue({ kind: 'regexp', source: expected.source, flags: '' }, around);
      return (
        dialect.matches?.(scope, actual, pattern) ?? dialect.same(scope, `${pattern}.test(String(${actual}))`, 'true')
      );
    }
    case 'same':
    case 'distinct':
      return dialect[expected.kind](scope, actual, around.result(expected.index));
    case 'instance':
      return dialect.instance(
        scope,
        actual,
        typeof expected.of === 'string' ? global(expected.of) : scope.exported(expected.of),
      );
    case 'typeof':
      return dialect.same(scope, `typeof ${actual}`, printString(expected.type));
  }
}

const global = (name: string): string => (isIdentifierName(name) ? name : `globalThis${printMember(name)}`);

/** The statements which assert that the last call throws or rejects. */
export function printThrow(thrown: Thrown, calls: PrintedCalls, dialect: Dialect): string[] {
  const { code, awaited, isExpression } = calls.last!;
  const { around } = calls;
  const { scope } = around;
  const block = `{ ${code.replace(/;?$/, ';')} }`;
  const promise = isExpression || !code.endsWith(';') ? code : `(async () => ${block})()`;
  const action = awaited ? promise : `() => ${isExpression ? code : block}`;
  const pattern = patternOf(thrown, around, dialect);
  if (pattern) return [dialect.throws(scope, action, pattern, awaited)];

  const caught = awaited ? `await ${scope.helper('rejectionOf', action)}` : scope.helper('thrownBy', action);
  if ('value' in thrown) return [printAssertion(caught, { kind: 'equal', value: thrown.value }, around, dialect)];
  const of = thrown.exported ?? thrown.global;
  const details = detailsOf(thrown);
  if (of === undefined && details.length === 0) return [`${caught};`];
  const error = calls.declare('error', 'thrown');
  return [
    `const ${error} = ${caught};`,
    ...details.map(([key, value]) =>
      printAssertion(error + printMember(key), { kind: 'equal', value }, around, dialect),
    ),
    ...(of === undefined ? [] : [printAssertion(error, { kind: 'instance', of }, around, dialect)]),
  ];
}

/** One pattern that says all we know of the error, if there is one. */
function patternOf(thrown: Thrown, { scope }: Surroundings, dialect: Dialect): ErrorPattern | undefined {
  const { name, message, code, fields, exported } = thrown;
  const detailed = message !== undefined || code !== undefined || fields !== undefined;
  // AVA and tape match only the usual properties of an error, and `errorLike` compares by identity.
  if (fields && (dialect.flat || (exported && fields.some(([, value]) => isNode(value))))) return undefined;
  if (exported) {
    const type = scope.exported(exported);
    if (!detailed) return dialect.builtInErrorsOnly ? undefined : { type };
    return dialect.validates && { type: scope.helper('errorLike', type, printProperties(thrown)) };
  }
  if (thrown.global === undefined) return undefined;
  return detailed || name !== undefined
    ? { name: name ?? thrown.global, message, code, fields }
    : { type: global(thrown.global) };
}
