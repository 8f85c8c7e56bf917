import { holdsDouble, isDouble } from '../model/double.js';
import { type Answer, type Entry, isNode, type Node, type Value } from '../model/value.js';

/**
 * A value that takes the shape which the code asks of it. An `open` one has only been passed around or tested so far.
 * A `fixed` one is `value`, and learns nothing.
 */
export interface Sketch {
  form:
    | 'open'
    | 'fixed'
    | 'object'
    | 'array'
    | 'text'
    | 'json'
    | 'number'
    | 'date'
    | 'function'
    | 'class'
    | 'emitter'
    | 'stream';
  /** The member that holds it, or the function that gave it. */
  readonly name: string;
  /** What it was made from, unless it is new in this run. */
  readonly value?: Value;
  readonly isNew: boolean;
  /** `input`: it is part of an argument, and gains only members that the code cannot do without. */
  readonly role: 'input' | 'member' | 'result' | 'settled';
  /** Whether it may gain members. */
  readonly grows: boolean;
  /** Whether a call that gives it may be asynchronous. */
  readonly mayWait: boolean;
  readonly fields: Map<string, Sketch>;
  readonly items: Sketch[];
  readonly events: Map<string, Sketch>;
  readonly calls: SketchedCall[];
  /** How often it has been called in this run. */
  called: number;
  /** What awaiting it gave, or parsing it as JSON. */
  settled?: Sketch;
  /** The arguments of the call that it answers. */
  asked?: readonly unknown[];
}

/** With no `how`, that is yet to be seen from what the code does with the only value. */
export interface SketchedCall extends Partial<Pick<Answer, 'how' | 'at'>> {
  readonly values: Sketch[];
}

export function newSketch(name: string, role: Sketch['role'], more: Partial<Sketch> = {}): Sketch {
  const parts = { fields: new Map(), items: [], events: new Map(), calls: [], called: 0 };
  return { form: 'open', name, role, isNew: true, grows: true, mayWait: true, ...parts, ...more };
}

/** The sketch of a value. The objects of an argument grow only where `opens` says so. */
export function sketchOf(value: Value, name: string, role: Sketch['role'], opens: (node: Node) => boolean): Sketch {
  const sketch = newSketch(name, role, { form: 'fixed', value, isNew: false });
  if (!isNode(value)) return sketch;
  const partsOf = (entries: readonly Entry[] = []) =>
    new Map(
      entries.map(([key, part]) => [
        key as string,
        sketchOf(part, key as string, role === 'input' ? role : 'member', opens),
      ]),
    );
  if (isDouble(value)) {
    const calls = value.body.answers.map(({ values, ...answer }) => ({
      ...answer,
      values: values.map((part) => sketchOf(part, name, answer.how === 'return' ? 'result' : 'settled', opens)),
    }));
    return { ...sketch, form: 'function', calls };
  }
  if (value.kind === 'array' && role !== 'input')
    return { ...sketch, form: 'array', items: value.items.map((item) => sketchOf(item, name, 'settled', opens)) };
  if (value.kind === 'emitter' && value.events)
    return { ...sketch, form: 'emitter', fields: partsOf(value.entries), events: partsOf(value.events) };
  const isRecord = value.kind === 'object' || (value.kind === 'error' && role !== 'input');
  if (!isRecord || value.entries?.some(([key]) => typeof key !== 'string')) return sketch;
  const grows = role !== 'input' || opens(value);
  const fields = partsOf(value.entries);
  const matters = grows || holdsDouble(value) || [...fields.values()].some(({ form }) => form !== 'fixed');
  return matters ? { ...sketch, form: 'object', grows, fields } : sketch;
}
