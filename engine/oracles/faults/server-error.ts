import type { Execution } from '../../execute/execution.js';
import { hashOf } from '../../model/hash.js';
import { isRequest } from '../../model/request.js';
import type { Sequence } from '../../model/sequence.js';
import { useOf } from '../../model/use.js';
import type { Search } from '../../search/search.js';
import type { OracleContext } from '../context.js';
import type { Breach } from '../oracle.js';

/** Whatever a client sends, it should be refused on purpose. */
const CERTAINTY = 0.8;
const DOUBTFUL = 0.45;

/** A request that got a status of 500 or more because the JavaScript engine raised `error`, in the words of `phrase`. */
export function serverError(execution: Execution, error: string, phrase: string, { search }: OracleContext): Breach {
  const { sequence, at } = execution;
  const operation = sequence[at]!.operation.id;
  // An app that was made from junk fails on every request.
  const isMade = sequence.slice(0, at).some((own) => !isRequest(own.operation) && own.args.length > 0);
  return {
    execution,
    cause: `${operation} ${phrase}`,
    operation,
    demand: { kind: 'served', at },
    expected: 'a response with a status below 500',
    actual: `responds with a server error after ${error}`,
    certainty: isMade && !isServedAlike(execution, search) ? DOUBTFUL : CERTAINTY,
  };
}

/** Whether the route has succeeded on an app that was made by the same calls. */
function isServedAlike({ sequence, at }: Execution, { archive }: Search): boolean {
  const makingOf = (calls: Sequence) => hashOf(calls.filter(({ operation }) => !isRequest(operation)));
  const uses = (['something', 201, 204] as const).map((answer) =>
    archive.byOperation.get(useOf(sequence.slice(0, at + 1), answer)),
  );
  return uses.some((use) => use && makingOf(use.sequence) === makingOf(sequence.slice(0, at)));
}
