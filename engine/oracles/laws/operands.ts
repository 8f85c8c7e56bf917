import type { Method } from '../../catalog/method.js';
import type { Execution } from '../../execute/execution.js';
import type { Statement } from '../../model/sequence.js';
import { isNode, type Value } from '../../model/value.js';
import { callOf, type OracleContext, refTo } from '../context.js';
import { nameOf } from '../names.js';

export type Relation = 'order' | 'equality';

const ORDER = /^u?cmp$|^r?compare|[a-z]Compare$/i;
const EQUALITY =
  /^(eq|(is|are)?(De|Deep|Shallow|Strict|Fast|Circular)*(E?quals?|Eql|Same)(To|Deep|Objects?|Arrays?|Values?)?)$/i;
/** With a truth for an answer, these say whether two things are equal. */
const EITHER = /^(deep|shallow|fast)?compare(Objects?|Arrays?|Values?)?$/i;

/** What the name of `method` says that it decides, given that it has this `answer`. */
export function relationOf(method: Method, answer?: unknown): Relation | undefined {
  const { kind } = method.operation;
  if (kind !== 'call' && kind !== 'method') return undefined;
  const name = nameOf(method);
  if (EQUALITY.test(name) || (typeof answer === 'boolean' && EITHER.test(name))) return 'equality';
  return ORDER.test(name) ? 'order' : undefined;
}

/** The two things that a statement compares or combines, if they can change places. */
export function operandsOf(
  { sequence, results }: Execution,
  at: number,
  context: OracleContext,
): [Value, Value] | undefined {
  const { receiver, args } = sequence[at]!;
  const [first, second] = args;
  if (args.length === 2 && receiver === undefined) return [first, second];
  if (args.length !== 1 || receiver === undefined || !isNode(first) || first.kind !== 'ref') return undefined;
  return context.typeOf(results[first.index]) === context.typeOf(results[receiver])
    ? [refTo(receiver), first]
    : undefined;
}

/** `a.method(b)` or `method(a, b)` */
export function callWith(method: Method, a: Value, b: Value): Statement {
  return method.receiver && isNode(a) && a.kind === 'ref'
    ? callOf(method, a.index, b)
    : callOf(method, undefined, a, b);
}
