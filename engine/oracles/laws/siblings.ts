import type { Method } from '../../catalog/method.js';
import type { Execution } from '../../execute/execution.js';
import { isNode } from '../../model/value.js';
import { messageOf } from '../../search/obstacles.js';
import { callOf, type OracleContext, refTo } from '../context.js';
import { isTrivial } from '../data.js';
import { type Standard, UNHINTED } from '../evidence.js';
import { nameOf, wordsIn } from '../names.js';
import type { Breach, Oracle } from '../oracle.js';
import { callAt, equate, equationOf, holds, isNonsense } from './equation.js';

const MOST_SIBLINGS = 3;
/** Words that say how an answer is reached, and not what it is. */
const MANNER = /^(shallow|fast|quick|slow|lazy|cached|memoized|native|simple|iterative|recursive)$/;
const HINTED: Standard = { share: 0.8 };

interface Sibling {
  readonly method: Method;
  readonly isHinted: boolean;
}

const known = new WeakMap<Method, Sibling[]>();

/** Two ways to the same answer agree: a method and its faster or shallower sibling, or its form as a function. */
export const siblings: Oracle = {
  kind: 'disagreement',
  check(judged, context) {
    const { sequence, at, results } = judged;
    const own = callAt(judged, context);
    const { receiver, args } = sequence[at]!;
    if (!own || results[at] === undefined || (receiver !== undefined && !own.pure)) return undefined;
    for (const { method, isHinted } of siblingsOf(own, context)) {
      const law = [own, method]
        .map(({ operation }) => operation.id)
        .sort()
        .join(' agrees with ');
      const standard = isHinted ? HINTED : UNHINTED;
      if (context.evidence.refutes(law, standard)) continue;
      const isFunctionForm = receiver !== undefined && !method.receiver;
      const call = isFunctionForm
        ? callOf(method, undefined, refTo(receiver), ...args)
        : callOf(method, receiver, ...args);
      const equation = equate([...sequence, call], at, at + 1, context);
      if (!equation || equation.sides.some(isNonsense) || (holds(equation) && isTrivial(equation.sides[0]))) continue;
      if (!context.evidence.breaks(law, sequence, holds(equation), standard)) continue;
      const [one, other] = equation.sides.map((side) => context.showData(side));
      return {
        ...equation,
        operation: method.operation.id,
        cause: law,
        expected: `${method.operation.id} agrees with ${own.operation.id}`,
        actual: `${nameOf(own)} gives ${one}, and ${nameOf(method)} gives ${other}`,
        // Most siblings exist because they differ in some corner.
        certainty: isHinted ? 0.75 : 0.4,
      };
    }
    return undefined;
  },
};

/** `readSync` and `read` give the same answer. The pair of names promises that, so it needs no evidence. */
export const syncAndAsync: Oracle = {
  kind: 'disagreement',
  check(judged, context) {
    const sync = callAt(judged, context);
    if (!sync || judged.results[judged.at] === undefined || judged.waits?.has(judged.at)) return undefined;
    const { id } = sync.operation;
    const twin = context.search.catalog.pool.get(id.endsWith('Sync') ? id.slice(0, -'Sync'.length) : `${id}Async`);
    return twin && twin.role !== 'omitted' ? judgeAsync(judged, sync, twin, context) : undefined;
  },
};

function judgeAsync(judged: Execution, sync: Method, twin: Method, context: OracleContext): Breach | undefined {
  const { sequence, at, results } = judged;
  const { receiver, args } = sequence[at]!;
  const callback = twin.signature.slots.findIndex(({ name }) => /^(cb|callback|done)$/.test(name));
  if ((callback >= 0 && callback !== args.length) || (receiver !== undefined && !sync.pure)) return undefined;
  if (args.some((arg) => isNode(arg) && arg.kind === 'callback')) return undefined;
  const call = callOf(twin, receiver, ...args, ...(callback >= 0 ? [{ kind: 'done' } as const] : []));
  const execution = context.run([...sequence, call]);
  if (!execution?.waits?.has(at + 1)) return undefined;
  const equation = execution.ended === 'returned' ? equationOf(execution, at + 1, at) : undefined;
  if (equation ? holds(equation) : !(execution.error instanceof Error)) return undefined;
  const outcome = equation
    ? `gives ${context.showData(equation.sides[0])}`
    : `fails with ${messageOf(execution.error)}`;
  return {
    execution,
    operation: twin.operation.id,
    cause: `${twin.operation.id} async`,
    demand: equation?.demand ?? { kind: 'answers', not: [] },
    expected: `${nameOf(twin)} agrees with ${nameOf(sync)}`,
    actual: `${nameOf(sync)} gives ${context.show(results[at])}, and ${nameOf(twin)} ${outcome}`,
    certainty: 0.7,
  };
}

/** The operations whose names have all the words of this one's, and at most one more. */
function siblingsOf(own: Method, { search }: OracleContext): Sibling[] {
  if (!known.has(own)) {
    const words = wordsIn(nameOf(own));
    const found = [...search.catalog.pool.methods].flatMap((method): Sibling[] => {
      if (method === own || method.role !== 'target' || !/^(call|method)$/.test(method.operation.kind)) return [];
      const others = wordsIn(nameOf(method));
      const extra = others.filter((word) => !words.includes(word));
      if (others.length - extra.length !== words.length) return [];
      if (own.receiver && !method.receiver && method.operation.owner === own.receiver.name)
        return extra.length === 0 ? [{ method, isHinted: true }] : [];
      const isBeside = method.receiver === own.receiver && method.operation.owner === own.operation.owner;
      const isHinted = MANNER.test(extra[0] ?? '') && !/equal|eq$|merge|compare/i.test(nameOf(own));
      return isBeside && extra.length === 1 ? [{ method, isHinted }] : [];
    });
    known.set(own, found.sort((a, b) => +b.isHinted - +a.isHinted).slice(0, MOST_SIBLINGS));
  }
  return known.get(own)!;
}
