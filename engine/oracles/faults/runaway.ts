import type { Execution } from '../../execute/execution.js';
import type { OracleContext } from '../context.js';
import type { Breach, Oracle } from '../oracle.js';
import { isSmall } from '../trust/small.js';
import { busiestSite, placeOf } from './site.js';

/** Steps that tell a hang from most slow calls, and that are enough to overflow the stack. */
export const PATIENT_ALLOWANCE = 100_000;

const OVERFLOW = 'Maximum call stack size exceeded';

export const isOverflow = (error: unknown): boolean => error instanceof RangeError && error.message === OVERFLOW;

/** A small input that uses up its steps. It is only a suspect until it has used up far more. */
export const hang: Oracle = {
  kind: 'hang',
  drifts: true,
  check(execution, context) {
    const { ended, sequence, at } = execution;
    if (ended !== 'exhausted' || !context.search.world.probes.exhausted) return undefined;
    // An endless iterator is no fault, and a time limit cannot stop what runs after an `await`.
    if (sequence[at]!.operation.kind === 'iterate' || execution.waits || execution.lingered) return undefined;
    return runaway(execution, context, { demand: { kind: 'ends' }, actual: 'never returns', certainty: 0.9 });
  },
};

export const stackOverflow: Oracle = {
  kind: 'stack overflow',
  check(execution, context) {
    if (execution.ended !== 'threw' || !isOverflow(execution.error)) return undefined;
    const demand = { kind: 'survives', phrase: OVERFLOW } as const;
    return runaway(execution, context, { demand, actual: `throws RangeError: ${OVERFLOW}`, certainty: 0.8 });
  },
};

function runaway(
  execution: Execution,
  { search }: OracleContext,
  own: Pick<Breach, 'demand' | 'actual' | 'certainty'>,
): Breach | undefined {
  const { sequence, at } = execution;
  if (!isSmall(sequence.slice(0, at + 1))) return undefined;
  const { targets } = search.setup;
  const site = busiestSite(targets, search.world.probes);
  const expected = 'a result, or an error thrown on purpose';
  return { ...own, execution, site, expected, cause: placeOf(targets, site), operation: sequence[at]!.operation.id };
}
