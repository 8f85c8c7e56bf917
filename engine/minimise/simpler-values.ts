import { isDouble } from '../model/double.js';
import { childrenOf, isNode, type Value, withChildren } from '../model/value.js';
import { simplerDoubles } from './simpler-doubles.js';

/** Values to try in the place of `value`, the boldest first. The caller judges which are really simpler. */
export function* simplerValues(value: Value): Generator<Value> {
  if (typeof value === 'number') yield* simplerNumbers(value);
  else if (typeof value === 'string') yield* /^([abc]|foo|bar|baz)$/.test(value) ? [1, 2] : simplerStrings(value);
  else if (typeof value === 'boolean') yield* [2, 'bar'];
  else if (!isNode(value)) yield* [1, 'a'];
  else if (isDouble(value)) yield* simplerDoubles(value);
  else if (value.kind !== 'ref' && value.kind !== 'done') yield* simplerNodes(value);
  else if (value.kind === 'ref') yield* [1, 'a'];
}

function* simplerNumbers(value: number): Generator<number> {
  if (Number.isInteger(value) && value >= 0 && value <= 5) return;
  const sign = Math.sign(value) || 1;
  const candidates = [1, 2, 3, 0, -1, Math.trunc(value), -value, sign * 0.5, sign * 1.5, sign * 10];
  if (Number.isFinite(value))
    candidates.push(
      Number(value.toPrecision(1)),
      Number(value.toPrecision(2)),
      Math.trunc(value / 10),
      Math.trunc(value / 2),
    );
  for (const candidate of new Set(candidates)) if (candidate !== value) yield candidate + 0;
}

function* simplerStrings(text: string): Generator<string> {
  if (text === '') return;
  if (text.length < 8) yield 'a';
  if (text.trim() !== text) yield text.trim();
  // Structured text survives cuts between its parts far more often than cuts through them.
  for (const separator of [/(?=\n)/, /(?=[\s|,;])/, /(?=[^\w.])/, /(?=\W)/]) {
    const parts = text.split(separator);
    for (let size = parts.length >> 1; size >= 1; size >>= 1) {
      for (let at = parts.length - size; at >= 0; at -= size) yield parts.toSpliced(at, size).join('');
    }
  }
  const plain = (run: string) => (/\d/.test(run) ? '1' : 'a');
  const runs = /\d{2,}|[4-9]|[A-Za-z]{2,}|[^\n -~]/g;
  const matches = [...text.matchAll(runs)];
  if (matches.length > 1) yield text.replace(runs, plain);
  for (const { 0: run, index } of matches) yield text.slice(0, index) + plain(run) + text.slice(index + run.length);
  for (let size = text.length >> 1; size >= 1 && size >= text.length / 16; size >>= 1) {
    for (let at = text.length - size; at >= 0; at -= size) yield text.slice(0, at) + text.slice(at + size);
  }
}

function* simplerNodes(value: Exclude<Value & object, { kind: 'ref' | 'done' }>): Generator<Value> {
  if (value.kind === 'object' || value.kind === 'map') {
    const { entries } = value;
    if (value.kind === 'object' && value.bare) yield { kind: 'object', entries: value.entries };
    for (let i = entries.length - 1; i >= 0; i--) yield { ...value, entries: entries.toSpliced(i, 1) } as Value;
    if (value.kind === 'object' && !value.entries.some(([key]) => key === 'a')) {
      for (const [i, [, item]] of value.entries.entries())
        yield { ...value, entries: value.entries.with(i, ['a', item]) };
    }
  } else if ('items' in value) {
    const { items } = value;
    if (value.kind === 'set' || value.kind === 'iterator') yield { kind: 'array', items: value.items };
    if (items.length > 3) yield { ...value, items: items.slice(0, items.length >> 1) } as Value;
    for (let i = items.length - 1; i >= 0; i--) yield { ...value, items: items.toSpliced(i, 1) } as Value;
    if (value.kind === 'array' && items.some((item, i) => item !== i + 1))
      yield { kind: 'array', items: items.map((_, i) => i + 1) };
  } else if (value.kind === 'export' && value.or) {
    yield { kind: 'export', of: value.of };
    if (value.or.length > 1) for (const name of value.or) yield { ...value, or: [name] };
  } else if (value.kind === 'callback') {
    if (value.body.does !== 'return')
      for (const result of [undefined, 1, true]) yield { ...value, body: { does: 'return', value: result } };
    if (value.async) yield { kind: 'callback', body: value.body };
    if (value.body.does === 'throw' || value.body.does === 'reply')
      yield { kind: 'callback', body: { does: 'echo', position: 0 } };
  } else if (value.kind === 'file' && value.content) {
    for (const content of simplerStrings(value.content)) yield { ...value, content };
  }
  yield 1;
  if (value.kind === 'object' || value.kind === 'array') yield true;
  const children = childrenOf(value);
  for (const [i, child] of children.entries()) {
    for (const simpler of simplerValues(child)) yield withChildren(value, children.with(i, simpler));
  }
}
