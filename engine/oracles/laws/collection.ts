import type { Method } from '../../catalog/method.js';
import type { Execution } from '../../execute/execution.js';
import type { Sequence } from '../../model/sequence.js';
import { isNode, type Value, walk } from '../../model/value.js';
import { blamingFirst, type Violation } from '../blame.js';
import { callOf, type OracleContext } from '../context.js';
import { nameOf } from '../names.js';
import type { Breach, Oracle } from '../oracle.js';
import { type Shape, shapeOf } from './shape.js';

/** A bug can show in most uses of a small class, while a length that is no size hardly ever agrees. */
const OFTEN = { share: 0.3 };
const ALWAYS = { share: 0.95 };

/** A collection's size is a whole number, and agrees with its items, `isEmpty`, `has` and `get`. */
export const collection: Oracle = {
  kind: 'collection',
  vetoes: true,
  check(execution, context) {
    for (const [index, type] of context.objectsOf(execution)) {
      const shape = shapeOf(type);
      const examine = (sequence: Sequence) => shape && violationOf(sequence, index, shape, context);
      const breach: Breach | undefined = blamingFirst(execution.sequence, index, examine);
      if (breach) return breach;
    }
    return undefined;
  },
};

function violationOf(sequence: Sequence, index: number, shape: Shape, context: OracleContext): Violation | undefined {
  const { evidence } = context;
  const [first, second] = [sequence.length, sequence.length + 1];
  const [view] = shape.views;
  const counting = (method: Method) => `counts ${method.operation.id}`;
  if (view && evidence.refutes(counting(view), OFTEN)) return undefined;
  // One run answers every question. Only a violation is run again, with the questions that show it.
  const questions = [shape.size, shape.isEmpty ?? [], shape.views].flat();
  const asking = (methods: readonly Method[]) => [...sequence, ...methods.map((method) => callOf(method, index))];
  const all = context.run(asking(questions));
  const answerOf = (method: Method) => all?.results[first + questions.indexOf(method)];
  const shownBy = (methods: readonly Method[], violation: Omit<Violation, 'execution'>) => {
    const execution = context.extend(asking(methods));
    return execution && { ...violation, execution };
  };

  const size = answerOf(shape.size);
  if (!all || typeof size !== 'number') return undefined;
  const name = nameOf(shape.size);
  const isWhole = Number.isInteger(size) && size >= 0;
  const isBroken = evidence.breaks(`whole ${shape.size.operation.id}`, sequence, isWhole, OFTEN);
  if (!isWhole) {
    if (!isBroken || (view && !evidence.supports(counting(view), OFTEN))) return undefined;
    const [expected, actual] = [`${name} is a whole number`, `${name} is ${size}`];
    return shownBy([shape.size], { demand: { kind: 'whole', at: first }, expected, actual, certainty: 0.95 });
  }

  for (const each of shape.views) {
    const items = answerOf(each);
    if (!Array.isArray(items)) continue;
    const lists = () =>
      `${each.operation.kind === 'iterate' ? 'iterating' : `${nameOf(each)}()`} gives ${context.show(items)}`;
    // Every way of counting agrees on an empty collection, so that is no evidence.
    if (size + items.length > 0 && evidence.breaks(counting(each), sequence, size === items.length, OFTEN)) {
      const [expected, actual] = [`${name} is the number of items`, `${name} is ${size}, but ${lists()}`];
      const demand = { kind: 'counts', one: first, other: second } as const;
      return shownBy([shape.size, each], { demand, expected, actual, certainty: 0.95 });
    }
    if (size !== items.length || size === 0 || mayStoreUndefined(all, first, context)) continue;
    if (evidence.breaks(`dense ${each.operation.id}`, sequence, !items.includes(undefined), OFTEN)) {
      const expected = 'it holds only what was put in';
      return shownBy([each], { demand: { kind: 'dense', at: first }, expected, actual: lists(), certainty: 0.9 });
    }
    const lookUp = each === view ? lookUpViolation(sequence, index, items, shape, context) : undefined;
    if (lookUp) return lookUp;
  }

  const { isEmpty } = shape;
  const answer = isEmpty && answerOf(isEmpty);
  if (!isEmpty || typeof answer !== 'boolean') return undefined;
  if (!evidence.breaks(isEmpty.operation.id, sequence, answer === (size === 0), ALWAYS)) return undefined;
  return shownBy([shape.size, isEmpty], {
    demand: { kind: 'empty', one: first, other: second },
    expected: `it is empty just when ${name} is 0`,
    actual: `${name} is ${size}, and ${nameOf(isEmpty)} is ${answer}`,
    certainty: 0.85,
  });
}

/** Whether `has` and `get` know the last item that the collection lists. */
function lookUpViolation(sequence: Sequence, index: number, items: unknown[], shape: Shape, context: OracleContext) {
  const position = items.length - 1;
  const item = items[position];
  if (typeof item !== 'string' && !Number.isFinite(item)) return undefined;
  const questions = [
    [shape.has, item as Value, true],
    [shape.at, position, item],
  ] as const;
  for (const [method, argument, wanted] of questions) {
    if (!method || context.evidence.refutes(method.operation.id, ALWAYS)) continue;
    const execution = context.extend(sequence, callOf(shape.views[0]!, index), callOf(method, index, argument));
    const answer = execution?.results.at(-1);
    if (!execution || !context.evidence.breaks(method.operation.id, sequence, answer === wanted, ALWAYS)) continue;
    const [one, other] = [sequence.length, sequence.length + 1];
    const call = `${nameOf(method)}(${context.show(argument)})`;
    return {
      execution,
      demand: { kind: method === shape.has ? 'has' : 'item', one, other, value: argument as string | number },
      expected: `${call} agrees with its items`,
      actual: `it lists ${context.show(items)}, but ${call} is ${context.show(answer)}`,
      certainty: 0.8,
    } satisfies Violation;
  }
  return undefined;
}

/** Whether one of the first `length` calls may have put undefined in, or asked for empty room. */
function mayStoreUndefined(execution: Execution, length: number, context: OracleContext): boolean {
  return execution.sequence.slice(0, length).some(({ args, operation }, i) => {
    const { signature } = context.methodAt(execution, i) ?? {};
    let may = args.length < (signature?.required ?? 0) || execution.inputs[i]!.includes(undefined);
    may ||= /resize|grow|fill|alloc/i.test(operation.id);
    for (const arg of args) {
      walk(arg, (value) => {
        may ||= value === undefined || (isNode(value) && value.kind === 'callback');
      });
    }
    return may;
  });
}
