import type { Method } from '../../catalog/method.js';
import type { Execution } from '../../execute/execution.js';
import { VALUE } from '../../model/operation.js';
import type { Sequence } from '../../model/sequence.js';
import { isNode, type Value } from '../../model/value.js';
import { type Kind, kindOfLive, kindOfValue } from '../../slots/kinds.js';
import type { Violation } from '../blame.js';
import type { OracleContext } from '../context.js';
import type { Oracle } from '../oracle.js';
import { callWith, operandsOf, type Relation, relationOf } from './operands.js';

const NEARLY_ALWAYS = { share: 0.7 };
const ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
] as const;

/** Equality and ordering are reflexive, symmetric and transitive. A third operand comes from an earlier comparison. */
export const comparison: Oracle = {
  kind: 'comparison',
  check(execution, context) {
    const { sequence, at, results } = execution;
    const method = context.methodAt(execution, at);
    const relation = method && relationOf(method, results[at]);
    const pair = relation && operandsOf(execution, at, context);
    if (!pair || typeof results[at] !== (relation === 'order' ? 'number' : 'boolean')) return undefined;
    const { id } = method.operation;
    const earlier = sequence.findLastIndex(({ operation }, i) => i < at && operation.id === id);
    const third = earlier >= 0 ? operandsOf(execution, earlier, context)?.[1] : undefined;
    // The earlier comparison only lends an operand. A statement with no effect keeps the indexes as they are.
    const before = sequence.slice(0, at).map((own, i) => (i === earlier ? { operation: VALUE, args: [0] } : own));
    // An ordering seldom promises anything of values of different kinds.
    const kinds = [...pair, ...(third === undefined ? [] : [third])].map((operand) =>
      kindOfOperand(operand, execution),
    );
    if (relation === 'order' && new Set(kinds).size > 1) return undefined;
    const trial = new Trial(before, method, relation, context);
    const violation =
      trial.ofPair(sequence, ...pair) ?? (third !== undefined ? trial.ofTriple(sequence, [...pair, third]) : undefined);
    return (
      violation && {
        ...violation,
        operation: id,
        cause: violation.demand.kind === 'transitive' ? `${id} transitive` : id,
      }
    );
  },
};

function kindOfOperand(operand: Value, { results }: Execution): Kind | undefined {
  return isNode(operand) && operand.kind === 'ref' ? kindOfLive(results[operand.index]) : kindOfValue(operand);
}

class Trial {
  constructor(
    private readonly before: Sequence,
    private readonly method: Method,
    private readonly relation: Relation,
    private readonly context: OracleContext,
  ) {}

  ofPair(trial: Sequence, a: Value, b: Value): Violation | undefined {
    const isOrder = this.relation === 'order';
    const one = this.before.length;
    const swapped = this.compare([a, b], [b, a]);
    if (!swapped) return undefined;
    const [forth, back] = swapped.results.slice(one) as number[];
    if (Number.isNaN(forth) || Number.isNaN(back)) return undefined;
    const agrees = isOrder ? Math.sign(forth!) + Math.sign(back!) === 0 : forth === back;
    // A measure of likeness is called a comparison too. Level operands say nothing of whether this is an ordering.
    if (isOrder && forth === 0 && back === 0) return this.ofItself(a);
    if (this.breaks('symmetric', trial, agrees)) {
      return {
        execution: swapped,
        demand: { kind: isOrder ? 'opposite' : 'equal', one, other: one + 1 },
        expected: isOrder ? 'swapping the operands turns the sign' : 'the order of the operands does not matter',
        actual: `gives ${forth} one way and ${back} the other`,
        certainty: 0.85,
      };
    }
    return this.ofItself(a);
  }

  private ofItself(a: Value): Violation | undefined {
    const [isOrder, one] = [this.relation === 'order', this.before.length];
    // Two literals of one object are two objects, which need not be equal.
    const execution = this.isSymmetric && (!isNode(a) || a.kind === 'ref') ? this.compare([a, a]) : undefined;
    const [own, value] = [execution?.results[one], isOrder ? 0 : true];
    if (!execution || own === value || Number.isNaN(own)) return undefined;
    // An ordering that never says "level" is good enough for most sorts. A blank is often turned away on purpose.
    const certainty = a === '' || a === null || a === undefined ? 0.45 : isOrder ? 0.6 : 0.75;
    return {
      execution,
      demand: { kind: 'is', at: one, value },
      expected: 'a value equals itself',
      actual: `gives ${own}`,
      certainty,
    };
  }

  ofTriple(trial: Sequence, operands: readonly Value[]): Violation | undefined {
    const { relation } = this;
    if (relation === 'order' && !this.isSymmetric) return undefined;
    const pairs = ORDERS.map(([a, b]): [Value, Value] => [operands[a], operands[b]]);
    const answers = this.compare(...pairs)?.results.slice(this.before.length);
    if (!answers || answers.some(Number.isNaN)) return undefined;
    const answer = (a: number, b: number) => answers[ORDERS.findIndex(([x, y]) => x === a && y === b)];
    const related = (a: number, b: number) => (relation === 'order' ? (answer(a, b) as number) <= 0 : answer(a, b));
    const broken = ORDERS.find(([a, b, c]) => related(a, b) && related(b, c) && !related(a, c));
    if (!this.breaks('transitive', trial, !broken)) return undefined;
    const [a, b, c] = broken!.map((i) => operands[i]);
    const execution = this.compare([a, b], [b, c], [a, c]);
    const sign = relation === 'order' ? '≤' : '=';
    return (
      execution && {
        execution,
        demand: { kind: 'transitive', relation },
        expected: `if a ${sign} b and b ${sign} c, then a ${sign} c`,
        actual: `gives ${execution.results.slice(-3).join(', ')}`,
        certainty: 0.85,
      }
    );
  }

  private get isSymmetric(): boolean {
    return this.context.evidence.supports(`symmetric ${this.method.operation.id}`, NEARLY_ALWAYS);
  }

  private breaks(law: string, trial: Sequence, held: boolean): boolean {
    return this.context.evidence.breaks(`${law} ${this.method.operation.id}`, trial, held, NEARLY_ALWAYS);
  }

  private compare(...pairs: [Value, Value][]): Execution | undefined {
    return this.context.extend(this.before, ...pairs.map(([a, b]) => callWith(this.method, a, b)));
  }
}
