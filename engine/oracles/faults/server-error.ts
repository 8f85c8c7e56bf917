import type { Execution } from '../../execute/execution.js';
import type { Breach } from '../oracle.js';

/** Whatever a client sends, it should be refused on purpose. */
const CERTAINTY = 0.8;

/** A request that got a status of 500 or more because the JavaScript engine raised `error`, in the words of `phrase`. */
export function serverError(execution: Execution, error: string, phrase: string): Breach {
  const { sequence, at } = execution;
  const operation = sequence[at]!.operation.id;
  return {
    execution,
    cause: `${operation} ${phrase}`,
    operation,
    demand: { kind: 'served', at },
    expected: 'a response with a status below 500',
    actual: `responds with a server error after ${error}`,
    certainty: CERTAINTY,
  };
}
