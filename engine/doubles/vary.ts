import { type Double, doubleOf, isDouble } from '../model/double.js';
import { keyName } from '../model/operation.js';
import { type Answer, childrenOf, isNode, type Node, type Value, withChildren } from '../model/value.js';
import type { Random } from '../random.js';
import { OBJECT_ID } from '../slots/natural-values.js';
import { jsonOf, recordIn } from './json.js';

const FAILURE: Value = { kind: 'error', type: 'Error', message: 'It failed' };

/** Where other values come from. */
export interface Sources {
  readonly random: Random;
  /** A primitive of the same type that the test passes elsewhere, or that the code mentions. */
  like(value: string | number): Value;
}

/** Makers of the forms of `value` that differ in one answer, or in one part of an answer: none, several, a failure. */
export function variantsOf(value: Value, sources: Sources, isAnswer = false): (() => Value)[] {
  const own = isDouble(value) ? otherAnswers(value) : isAnswer ? otherValues(value, sources) : [];
  if (!isNode(value)) return own;
  const children = childrenOf(value);
  const inner = children.flatMap((child, index) =>
    variantsOf(child, sources, isAnswer || isDouble(value)).map(
      (make) => () => withChildren(value, children.with(index, make() ?? noneAt(value, index))),
    ),
  );
  return [...own, ...inner];
}

/** The forms of `value` in which one answer is the opposite: no row for a row, no for yes, a user for an admin. Code branches on those most. */
export function oppositesOf(value: Value, isAnswer = false): Value[] {
  if (!isNode(value)) return isAnswer && typeof value === 'boolean' ? [!value] : value === 'admin' ? ['user'] : [];
  const children = childrenOf(value);
  const inner = children.flatMap((child, index) =>
    oppositesOf(child, isDouble(value)).map((other) => withChildren(value, children.with(index, other))),
  );
  if (!isAnswer || (value.kind === 'object' && value.entries.some(([, member]) => isLinking(member)))) return inner;
  if (value.kind === 'array' && children.length > 0) return [{ kind: 'array', items: [] }, ...inner];
  return value.kind === 'object' ? [null, ...inner] : inner;
}

/** A program that prints nothing gives an empty text. */
const noneAt = (holder: Node, index: number): Value =>
  holder.kind === 'object' && /^std(out|err)$/.test(keyName(holder.entries[index]![0])) ? '' : null;

function otherAnswers({ body: { answers } }: Double): (() => Value)[] {
  return answers.flatMap((answer, index) => {
    const other = opposite(answer);
    // What follows a failure is seldom meant to fail too.
    const after = index === answers.length - 1 ? [answer] : [];
    return other ? [() => doubleOf([...answers.with(index, other), ...after])] : [];
  });
}

function opposite({ how, at, values }: Answer): Answer | undefined {
  if (how === 'resolve') return { how: 'reject', values: [FAILURE] };
  if (how === 'reject') return { how: 'resolve', values: [undefined] };
  if (how === 'reply') return values[0] === null ? { how, at, values: [FAILURE] } : undefined;
  const [result] = values;
  if (how !== 'return' || (isNode(result) && result.kind !== 'emitter')) return undefined;
  return isNode(result)
    ? { how, values: [{ ...result, events: [['error', FAILURE]] } as Value] }
    : { how: 'throw', values: [FAILURE] };
}

function otherValues(value: Value, { random, like }: Sources): (() => Value)[] {
  if (typeof value === 'boolean') return [() => !value];
  if (typeof value === 'string') {
    const inner = variantsOf(recordIn(value), { random, like }, true).map((make) => () => jsonOf(make()));
    return [() => like(value), () => random.pick<Value>(['', like(value), null]), ...inner];
  }
  if (typeof value === 'number') {
    const isStatus = value >= 200 && value < 600;
    return [() => like(value), () => random.pick(isStatus ? [200, 401, 404, 500] : [0, 1, value + 1, 1000])];
  }
  if (!isNode(value)) return value === null ? [() => ({ kind: 'object', entries: [] })] : [];
  if (value.kind === 'object') return value.entries.some(([, member]) => isLinking(member)) ? [] : [() => null];
  if (value.kind === 'date') return [() => ({ kind: 'date', time: Date.UTC(random.pick([2020, 2030]), 0, 1) })];
  if (value.kind !== 'array') return [];
  const { items } = value;
  if (items.length === 0) return [() => ({ kind: 'array', items: [{ kind: 'object', entries: [['id', 7]] }] })];
  return [
    () => ({ kind: 'array', items: [] }),
    () => ({ kind: 'array', items: [...items.slice(0, 2), another(items[0])] }),
  ];
}

const isLinking = (member: Value): boolean => isDouble(member) && member.body.answers[0]?.how === 'this';

/** A second row, whose fields differ from those of the first. */
function another(value: Value): Value {
  if (typeof value === 'number') return value + 1;
  if (value === OBJECT_ID) return value.replace(/1$/, '2');
  if (typeof value === 'string') return value.replace(/^(the )?/, 'another ').replace(/ (?=\S+@)/, '.');
  return isNode(value) ? withChildren(value, childrenOf(value).map(another)) : value;
}
