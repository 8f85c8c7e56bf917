import { printStatements } from '../code/calls.js';
import { mainNames } from '../code/exports.js';
import { printComment, printPrimitive, printString } from '../code/literals.js';
import { printPath } from '../code/observation.js';
import { plainScope } from '../code/scope.js';
import { NOWHERE, printValue } from '../code/values.js';
import type { Sequence } from '../model/sequence.js';
import type { Expectation, Observation, Step, Thrown } from '../model/test-case.js';

export { printValue };

/** The calls as plain code, one statement a line, for terminals and reports. With `observation`, that is the last line. */
export function printCalls(sequence: Sequence, steps: readonly Step[] = [], observation?: Observation): string {
  const names = mainNames([sequence]);
  const scope = plainScope((module) => names.get(module));
  const direct = observation?.root === sequence.length - 1 && observation.path.length === 0;
  const observed = observation && !direct ? [observation.root] : [];
  const { setup, lines, around } = printStatements(sequence, steps, scope, { observed });
  const looking = { scope, chaining: false, calls: (_: unknown, callback: string) => `${callback}.calls` };
  const looks = observed.map((root) => `${printPath(around.result(root), observation!.path, looking)};`);
  return [...setup, ...lines.map((line) => line.replace(/^void /, '')), ...looks].join('\n');
}

/** What is expected, in a few words or as a value. */
export function printExpectation(expected: Expectation): string {
  switch (expected.kind) {
    case 'equal':
      return printValue(expected.value);
    case 'close':
      return `about ${printPrimitive(expected.value)}`;
    case 'matches':
      return `a text that matches ${printValue({ kind: 'regexp', source: expected.source, flags: '' })}`;
    case 'same':
      return `the very object of statement ${expected.index + 1}`;
    case 'distinct':
      return `another object than that of statement ${expected.index + 1}`;
    case 'instance':
      return `an instance of ${typeof expected.of === 'string' ? inert(expected.of) : NOWHERE.scope.exported(expected.of)}`;
    case 'typeof':
      return `a value of type ${inert(expected.type)}`;
  }
}

/** `throws TypeError('not a list')` */
export function printThrown(thrown: Thrown): string {
  const name = thrown.name ?? thrown.global ?? (thrown.exported && NOWHERE.scope.exported(thrown.exported));
  if (name === undefined) return `throws ${printValue(thrown.value)}`;
  return `throws ${inert(name)}${thrown.message === undefined ? '' : `(${printString(thrown.message)})`}`;
}

const inert = (text: string): string => printComment(text).slice('// '.length);
