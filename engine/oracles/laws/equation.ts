import type { Method } from '../../catalog/method.js';
import type { Execution } from '../../execute/execution.js';
import type { Demand } from '../../model/finding.js';
import { type Operation, VALUE } from '../../model/operation.js';
import type { Sequence, Statement } from '../../model/sequence.js';
import { isNode, type Value } from '../../model/value.js';
import { NO_SNAPSHOT } from '../../observe/snapshot.js';
import { kindOfValue } from '../../slots/kinds.js';
import { Effect } from '../../world.js';
import { memberOf, type OracleContext } from '../context.js';
import { type Difference, dataOf, differenceOf, isRounding, some } from '../data.js';

/** What is printed of junk. */
export const NONSENSE = /NaN|undefined|\[object /;
const UNREPEATABLE = Effect.clock | Effect.timers | Effect.random | Effect.files | Effect.pollutes;
const TO_STRING: Operation = { kind: 'method', key: 'toString', id: '(toString)', owner: '' };

/** Two results of one run that a law holds to be the same. */
export interface Equation {
  readonly execution: Execution;
  readonly demand: Demand;
  readonly difference: Difference | undefined;
  /** The two sides, as data. */
  readonly sides: readonly [Value, Value];
}

export const naming = (value: Value): Statement => ({ operation: VALUE, args: [value] });

/** The operation of the last statement, if that is one plain call which owes nothing to time, chance or files. */
export function callAt(execution: Execution, context: OracleContext): Method | undefined {
  const { operation, repeat, held } = execution.sequence[execution.at]!;
  const isPlain = (operation.kind === 'call' || operation.kind === 'method') && !repeat && !held;
  return isPlain && !(execution.effects & UNREPEATABLE) ? context.methodAt(execution, execution.at) : undefined;
}

/**
 * Runs `sequence` and compares two of its results. An object of the subject's is compared by what it lists or prints.
 * Undefined if the run fails, or the results cannot be compared.
 */
export function equate(sequence: Sequence, one: number, other: number, context: OracleContext): Equation | undefined {
  const execution = context.extend(sequence);
  if (!execution) return undefined;
  const lives = [execution.results[one], execution.results[other]];
  const [first, second] = lives.map((live) => viewOf(live, context));
  if (!first && !second) return equationOf(execution, one, other);
  const isShared = first?.id === second?.id;
  const looks = [one, other].map((receiver) => ({ operation: isShared ? first! : TO_STRING, receiver, args: [] }));
  const viewed = context.extend(sequence, ...looks);
  const isBlank = viewed?.results.slice(-2).some((view) => typeof view === 'string' && view.includes('[object '));
  return viewed && !isBlank ? equationOf(viewed, sequence.length, sequence.length + 1) : undefined;
}

export function equationOf(execution: Execution, one: number, other: number): Equation | undefined {
  const a = dataOf(execution.results[one]);
  const b = dataOf(execution.results[other]);
  if (a === NO_SNAPSHOT || b === NO_SNAPSHOT || execution.effects & UNREPEATABLE) return undefined;
  const difference = differenceOf(a, b);
  const isBare = [a, b].some((side) => some(side, (part) => isNode(part) && part.kind === 'object' && !!part.bare));
  return { execution, difference, sides: [a, b], demand: { kind: isBare ? 'alike' : 'equal', one, other } };
}

/** Whether the sides are the same, but for the last digits of a number. */
export const holds = ({ difference }: Equation): boolean => !difference || isRounding(difference);

/** Whether a result shows that the input made no sense. */
export function isNonsense(value: Value): boolean {
  return some(value, (part) =>
    typeof part === 'string' ? NONSENSE.test(part) : kindOfValue(part) === 'number' && Number.isNaN(part),
  );
}

/** The operation that shows all of an object of the subject's as data. */
export function viewOf(live: unknown, context: OracleContext): Operation | undefined {
  const type = context.typeOf(live);
  if (type?.form !== 'object') return undefined;
  const view = memberOf(type, 'toArray', 'toJSON', 'toString');
  return view?.operation.kind === 'method'
    ? view.operation
    : type.methods.find(({ operation }) => operation.kind === 'iterate' && !operation.async)?.operation;
}
