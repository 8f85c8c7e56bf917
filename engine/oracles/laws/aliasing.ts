import { encode } from '../../model/codec.js';
import { childrenOf, isNode, type Value, walk, withChildren } from '../../model/value.js';
import { messageOf } from '../../search/obstacles.js';
import { refTo } from '../context.js';
import { isData, isTrivial } from '../data.js';
import type { Standard } from '../evidence.js';
import { isNamedChanger } from '../names.js';
import type { Oracle } from '../oracle.js';
import { callAt, equationOf, holds, naming } from './equation.js';

const NEARLY_ALWAYS: Standard = { share: 0.95, least: 20 };
const CYCLE = /circular|cycl|recursi/i;

/** An object that is passed twice acts as two equal ones. Above all, it is not taken for a cycle. */
export const aliasing: Oracle = {
  kind: 'aliasing',
  check(judged, context) {
    const { sequence, at, results } = judged;
    const method = callAt(judged, context);
    // A test for identity, or a change in place, has every right to tell the two apart.
    if (!method || isNamedChanger(method) || (method.receiver && !method.pure)) return undefined;
    const last = sequence[at]!;
    const twin = typeof results[at] === 'boolean' ? undefined : repeatedIn(last.args);
    if (!twin) return undefined;
    const code = encode(twin);
    const shared = (value: Value): Value => {
      if (!isNode(value)) return value;
      return encode(value) === code ? refTo(at + 1) : withChildren(value, childrenOf(value).map(shared));
    };
    const execution = context.run([...sequence, naming(twin), { ...last, args: last.args.map(shared) }]);
    const equation = execution?.ended === 'returned' ? equationOf(execution, at + 2, at) : undefined;
    if (!execution || (!equation && execution.ended !== 'threw')) return undefined;
    const { id } = method.operation;
    const outcome = equation ? `gives ${context.showData(equation.sides[0])}` : `throws ${messageOf(execution.error)}`;
    const held = equation !== undefined && holds(equation);
    const seesCycle = !held && CYCLE.test(outcome) && !CYCLE.test(encode(last.args));
    if (!context.evidence.breaks(`aliases ${id}`, sequence, held, NEARLY_ALWAYS) && !seesCycle) return undefined;
    return {
      execution,
      operation: id,
      cause: id,
      demand: equation?.demand ?? { kind: 'answers', not: [] },
      expected: 'an object that is passed twice acts as two equal ones',
      actual: `${outcome}, where two copies give ${context.show(results[at])}`,
      certainty: seesCycle ? 0.75 : 0.55,
    };
  },
};

/** The first array or object that is written out twice. */
function repeatedIn(args: readonly Value[]): Value {
  const seen = new Set<string>();
  let twin: Value;
  for (const arg of args) {
    walk(arg, (part) => {
      const isHolder =
        isNode(part) && (part.kind === 'object' || part.kind === 'array') && isData(part) && !isTrivial(part);
      if (isHolder && seen.size === seen.add(encode(part)).size) twin ??= part;
    });
  }
  return twin;
}
