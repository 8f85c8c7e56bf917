import type { Method } from '../../catalog/method.js';
import type { Execution } from '../../execute/execution.js';
import { reindexed } from '../../model/reindex.js';
import { ALLOWANCE } from '../context.js';
import { isData } from '../data.js';
import type { Standard } from '../evidence.js';
import { hasWord, isNamedChanger } from '../names.js';
import type { Oracle } from '../oracle.js';
import { callAt, equationOf, holds } from './equation.js';

const ASKS = /^(is|has|test|match(es)?|valid(ate)?|contains|includes)$/;
/** A pattern that keeps its place fails on every second match, which is a good part of all trials. */
const OFTEN: Standard = { share: 0.4 };
const NEARLY_ALWAYS: Standard = { share: 0.95, least: 30 };

/** The same call gives the same answer again, and after other calls that only ask. */
export const repeatability: Oracle = {
  kind: 'leaked state',
  check(judged, context) {
    const { sequence, at } = judged;
    const method = callAt(judged, context);
    const last = sequence[at]!;
    if (!method || !onlyAsks(method, judged, at) || !last.args.every(isData)) return undefined;
    const { id } = method.operation;
    const law = `repeats ${id}`;
    const standard = typeof judged.results[at] === 'boolean' && hasWord(method, ASKS) ? OFTEN : NEARLY_ALWAYS;
    if (context.evidence.refutes(law, standard)) return undefined;
    const areUnrelated =
      !method.receiver && sequence.every((_, i) => i === at || onlyAsks(context.methodAt(judged, i), judged, i));
    const calls = areUnrelated
      ? [last, ...sequence.map((statement) => reindexed(statement, (index) => index + 1))]
      : [...sequence, last];
    const execution = context.run(calls, 2 * ALLOWANCE);
    const equation = execution?.ended === 'returned' && equationOf(execution, at + 1, areUnrelated ? 0 : at);
    if (!equation || !context.evidence.breaks(law, sequence, holds(equation), standard)) return undefined;
    const [second, first] = equation.sides.map((side) => context.showData(side));
    return {
      ...equation,
      operation: id,
      cause: id,
      expected: 'the same call gives the same answer',
      actual: `gives ${first}, and then ${second}`,
      certainty: 0.8,
    };
  },
};

function onlyAsks(method: Method | undefined, { results }: Execution, at: number): boolean {
  if (!method || results[at] === undefined || isNamedChanger(method)) return false;
  return method.receiver ? method.pure : method.operation.kind === 'call';
}
