import type { PrintedCalls } from '../../code/calls.js';
import type { Dialect } from '../../dialects/dialect.js';

/** The columns that a statement has inside a test, at the default width. */
const WIDTH = 96;
/** The body of a callback or a generator, which a formatter always breaks into lines. */
export const BLOCK = /\{ (throw|yield\*) /;

/** Anything shorter reads better in place. */
const SHORT = 20;

export const fitsOneLine = (code: string): boolean => code.length <= WIDTH && !BLOCK.test(code);

/**
 * A dialect that gives an expected value a variable where that makes two whole lines out of one broken one.
 * The two are joined by a line break.
 */
export function namingExpected(dialect: Dialect, { declare }: PrintedCalls): Dialect {
  const either = (expected: string, print: (expected: string) => string): string => {
    const direct = print(expected);
    if (fitsOneLine(direct) || !fitsOneLine(print('expected2')) || !fitsOneLine(`const expected2 = ${expected};`))
      return direct;
    if (expected.length < SHORT) return direct;
    const name = declare('expected');
    return `const ${name} = ${expected};\n${print(name)}`;
  };
  return {
    ...dialect,
    equal: (scope, actual, expected) => either(expected, (code) => dialect.equal(scope, actual, code)),
    throws: (scope, action, error, rejects) =>
      either(dialect.matcher(scope, error), (type) => dialect.throws(scope, action, type ? { type } : error, rejects)),
  };
}
