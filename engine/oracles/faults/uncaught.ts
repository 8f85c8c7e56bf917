import { isInputError } from '../../execute/callbacks.js';
import { isAccident } from '../../execute/verdict.js';
import { WAIT } from '../../model/operation.js';
import type { Sequence } from '../../model/sequence.js';
import { messageOf } from '../../search/obstacles.js';
import type { Probes } from '../../world.js';
import { blamingFirst, type Violation } from '../blame.js';
import type { OracleContext } from '../context.js';
import type { Oracle } from '../oracle.js';
import { classify } from './internal-error.js';

/** An exception or a rejection that no caller can catch, and that would end the process. */
export const uncaughtError: Oracle = {
  kind: 'uncaught error',
  check({ sequence, uncaught, ended }, context) {
    // A promise that the test holds without waiting for it is the test's own to handle.
    if (!uncaught || ended !== 'returned' || sequence.some(({ held }) => held)) return undefined;
    const breach = blamingFirst(sequence, 0, (calls) => violationOf(calls, context));
    return breach && { ...breach, basis: breach.execution.sequence };
  },
};

function violationOf(calls: Sequence, context: OracleContext): Violation | undefined {
  const { world } = context.search;
  const waits = calls.at(-1)!.operation.kind === 'wait';
  const execution = context.extend(calls, ...(waits ? [] : [{ operation: WAIT, args: [] }]));
  const first = world.uncaught[0];
  if (!execution || !first || isInputError(first.error)) return undefined;
  return {
    execution,
    demand: { kind: 'contained' },
    expected: 'an error that the caller can catch',
    actual: `${first.rejection ? 'unhandled rejection' : 'uncaught exception'}: ${messageOf(first.error)}`,
    certainty: certaintyOf(first.error, world.probes),
    site: world.probes.last,
  };
}

function certaintyOf(error: unknown, probes: Probes): number {
  if (isAccident(error, probes)) return classify(error as Error, messageOf(error))[1];
  // Some libraries rethrow on purpose what nobody listens for.
  return probes.isDeliberate(error) ? 0.45 : 0.8;
}
