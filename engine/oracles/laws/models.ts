import type { Value } from '../../model/value.js';
import { differenceOf } from '../data.js';

/** What a call on an array, a set or a map would do. It says nothing of a result or of items that it leaves out. */
export interface Prediction {
  readonly result?: readonly [Value];
  readonly items?: readonly Value[];
}

export interface Model {
  /** As in "it behaves like …". */
  readonly like: string;
  /** The names of the methods that may. */
  readonly names: RegExp;
  readonly unordered?: true;
  /** Undefined for arguments on which containers differ, such as an index out of range. */
  predict(items: readonly Value[], args: readonly Value[]): Prediction | undefined;
}

type Predict = Model['predict'];

const isSame = (a: Value, b: Value) => !differenceOf(a, b);
/** Some containers, such as sets of bits, hold no other numbers. */
const isPlain = (value: Value) => typeof value === 'string' || isIndex(value, 1000);
const isIndex = (value: Value, bound: number): value is number =>
  typeof value === 'number' && Number.isInteger(value) && value >= 0 && value < bound;
const listIn = (value: Value) => (typeof value === 'object' && value?.kind === 'array' ? value.items : undefined);
const keyOf = (entry: Value) => listIn(entry)?.[0];
const united = (items: readonly Value[], more: readonly Value[]) => [...new Set([...items, ...more])];

const filled =
  (predict: (items: readonly Value[]) => Prediction): Predict =>
  (items, args) =>
    args.length === 0 && items.length > 0 ? predict(items) : undefined;
const withItems =
  (predict: (items: readonly Value[], more: readonly Value[]) => Value[]): Predict =>
  (items, args) =>
    args.length > 0 && args.every(isPlain) ? { items: predict(items, args) } : undefined;
const withList =
  (predict: (items: readonly Value[], more: readonly Value[]) => Value[]): Predict =>
  (items, [list, ...rest]) =>
    rest.length === 0 && listIn(list)?.every(isPlain) ? { items: predict(items, listIn(list)!) } : undefined;
const withItem =
  (predict: (items: readonly Value[], item: Value) => Prediction | undefined): Predict =>
  (items, args) =>
    args.length === 1 && isPlain(args[0]) ? predict(items, args[0]) : undefined;
const withIndex = (predict: (items: readonly Value[], index: number) => Prediction): Predict =>
  withItem((items, index) => (isIndex(index, items.length) ? predict(items, index) : undefined));
const onEntries =
  (count: number, predict: (others: Value[], own: Value, args: readonly Value[]) => Prediction | undefined): Predict =>
  (items, args) => {
    if (args.length !== count || !args.every(isPlain) || items.some((item) => listIn(item)?.length !== 2)) return;
    const isOwn = (entry: Value) => isSame(keyOf(entry), args[0]);
    const others = items.filter((entry) => !isOwn(entry));
    return predict(others, items.find(isOwn), args);
  };

const ADDS = /^(push|add|append|enqueue|enq|offer|insert|put|unshift|prepend|set)(back|front|last|first)?$/i;
const ADDS_ALL = /^((push|add|append|insert)(all|many)|extend)$/i;
const TAKES = /^(pop|shift|dequeue|deq|poll|remove|take)(back|front|last|first)?$/i;
const PEEKS = /^(peek|top|first|last|front|back|head|tail|(peek|get)(back|front|last|first))$/i;
const REMOVES = /^(remove|delete|erase|unset)(at|one)?$/i;
const HAS = /^(has|includes|contains)$/;

const array = (name: string, names: RegExp, predict: Predict): Model => ({
  like: `an array's ${name}`,
  names,
  predict,
});
const unordered = (like: string, names: RegExp, predict: Predict): Model => ({ like, names, predict, unordered: true });

/** A name fits several. Which of them a method follows, if any, is found by trying. */
export const MODELS: readonly Model[] = [
  array(
    'push',
    ADDS,
    withItems((items, more) => [...items, ...more]),
  ),
  array(
    'unshift',
    ADDS,
    withItems((items, more) => [...more, ...items]),
  ),
  array(
    'push of each item',
    ADDS_ALL,
    withList((items, more) => [...items, ...more]),
  ),
  array(
    'pop',
    TAKES,
    filled((items) => ({ result: [items.at(-1)], items: items.slice(0, -1) })),
  ),
  array(
    'shift',
    TAKES,
    filled((items) => ({ result: [items[0]], items: items.slice(1) })),
  ),
  array(
    'first item',
    PEEKS,
    filled((items) => ({ result: [items[0]], items })),
  ),
  array(
    'last item',
    PEEKS,
    filled((items) => ({ result: [items.at(-1)], items })),
  ),
  array(
    'at',
    /^(get|at|peekAt|item|nth)$/,
    withIndex((items, index) => ({ result: [items[index]], items })),
  ),
  array(
    'removal at an index',
    REMOVES,
    withIndex((items, index) => ({ items: items.toSpliced(index, 1) })),
  ),
  array(
    'indexOf',
    /^indexOf$/,
    withItem((items, item) => ({ result: [items.indexOf(item)] })),
  ),
  array(
    'includes',
    HAS,
    withItem((items, item) => ({ result: [items.includes(item)] })),
  ),
  array(
    'reverse',
    /^reverse$/,
    filled((items) => ({ items: items.toReversed() })),
  ),
  array(
    'emptying',
    /^clear$/,
    filled(() => ({ items: [] })),
  ),
  array('splice', /^(splice|remove)$/, (items, [start, count, ...more]) =>
    isIndex(start, items.length) && isIndex(count, items.length - start + 1) && more.every(isPlain)
      ? { items: items.toSpliced(start, count, ...more) }
      : undefined,
  ),
  array('insertion at an index', /^(insert|insertAt|add)$/, (items, [index, item, ...rest]) =>
    isIndex(index, items.length) && isPlain(item) && rest.length === 0
      ? { items: items.toSpliced(index, 0, item) }
      : undefined,
  ),
  unordered(
    'the adding of an item to a bag',
    ADDS,
    withItems((items, more) => [...items, ...more]),
  ),
  unordered("a set's add", ADDS, withItems(united)),
  unordered("a set's add of each item", ADDS_ALL, withList(united)),
  unordered(
    "a set's delete",
    REMOVES,
    withItem((items, item) =>
      new Set(items).size === items.length ? { items: items.filter((own) => own !== item) } : undefined,
    ),
  ),
  unordered(
    "a map's set",
    /^(set|put)$/,
    onEntries(2, (others, _, items) => ({ items: [...others, { kind: 'array', items }] })),
  ),
  unordered(
    "a map's get",
    /^(get|peek)$/,
    onEntries(1, (_, own) => (own ? { result: [listIn(own)![1]] } : undefined)),
  ),
  unordered(
    "a map's has",
    HAS,
    onEntries(1, (_, own) => ({ result: [own !== undefined] })),
  ),
  unordered(
    "a map's delete",
    REMOVES,
    onEntries(1, (others) => ({ items: others })),
  ),
];
