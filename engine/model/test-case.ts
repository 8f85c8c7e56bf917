import { encode } from './codec.js';
import type { ExportPath, Key } from './operation.js';
import type { Sequence } from './sequence.js';
import { childrenOf, type Entry, type Value } from './value.js';

/** A sequence with its assertions, and all else that a printer needs. */
export interface TestCase {
  readonly sequence: Sequence;
  /** One for each statement. */
  readonly steps: readonly Step[];
  /** The statement under test: the last one that is not a `wait`, an `await`, an `event` or an `iterate` of its result. */
  readonly focus: number;
  /** The subject file that holds the operation under test. */
  readonly file: string;
  /** Set if the last statement throws or rejects. */
  readonly throws?: Thrown;
  /** The condition that sets it apart from the other tests of its operation, in words: `range is empty`. */
  readonly when?: string;
  /** The names of the effects that it depends on, and has to pin down. */
  readonly effects?: readonly string[];
  /** Checked in order, after the last statement. */
  readonly assertions: readonly Assertion[];
  /**
   * It changes module state that other tests could notice. `restore`: putting back what its `assign`
   * statements changed is enough. `fresh`: it needs its own copy of the modules.
   */
  readonly isolation?: 'restore' | 'fresh';
}

export const EPOCH = Date.UTC(2024, 0, 15, 12);

export interface Step {
  /** The run-time type of the result, for naming its variable: `Queue`, `Array`, `function`, `number`. */
  readonly type: string;
  /** The names of the operation's parameters, where they are known. */
  readonly parameters: readonly string[];
  /** The positions of the arguments that TypeScript takes only with a cast: their type has a brand, or is a class. */
  readonly branded?: readonly number[];
  /** It returned a native promise, and its result is what that settled to. */
  readonly awaited?: true;
  /** While it was waited for, the clock moved by each of these, with pending callbacks run before and after each. */
  readonly ticks?: readonly number[];
}

export interface Thrown {
  /** The nearest class that a test can name: a global's name, or an export. Neither if it is not an Error. */
  readonly global?: string;
  readonly exported?: ExportPath;
  /** Left out where the wording is not the subject's own. */
  readonly message?: string;
  /** Its `name`, where that says more than the class does, and its `code`. */
  readonly name?: string;
  readonly code?: string | number;
  /** Its other public fields, and its `cause`. What is thrown may have these even if it is no Error. */
  readonly fields?: readonly Entry[];
  /** What was thrown, if it is not an Error. */
  readonly value?: Value;
}

/** The properties that what is thrown must have. */
export function detailsOf({ name, code, message, fields = [] }: Thrown): Entry[] {
  return [...Object.entries({ name, code, message }).filter(([, value]) => value !== undefined), ...fields];
}

export interface Assertion {
  readonly observation: Observation;
  readonly expected: Expectation;
}

/** A look at the result of statement `root`, which changes nothing. */
export interface Observation {
  readonly root: number;
  readonly path: readonly Access[];
}

export function isSameObservation(one: Observation, other: Observation): boolean {
  return one.root === other.root && JSON.stringify(one.path) === JSON.stringify(other.path);
}

export type Access =
  /** `.key`; a number indexes an array. */
  | { readonly kind: 'field'; readonly key: Key | number }
  /** `.key()` */
  | { readonly kind: 'call'; readonly key: Key }
  /** `[symbol]`, for a symbol that the subject exports. */
  | { readonly kind: 'keyed'; readonly of: ExportPath }
  /** `.slice(start, end)` of a text. */
  | { readonly kind: 'slice'; readonly start: number; readonly end?: number }
  /** `await it.text()`: the body of a response or a blob. */
  | { readonly kind: 'text' }
  /** `[...it]` */
  | { readonly kind: 'spread' }
  /** `{ ...it }` */
  | { readonly kind: 'fields' }
  /** The argument lists that a recording callback has been called with. */
  | { readonly kind: 'calls' }
  /** The text of the file whose path it is. */
  | { readonly kind: 'content' };

export type Expectation =
  /** Deeply and strictly equal. A `ref` or an `export` inside stands for that very object. */
  | { readonly kind: 'equal'; readonly value: Value }
  /** A number within `TOLERANCE` of this one, relative to its size, or absolute below 1. */
  | { readonly kind: 'close'; readonly value: number }
  /** The very object that statement `index` gave, or not it. */
  | { readonly kind: 'same' | 'distinct'; readonly index: number }
  /** A text that the regular expression with this source matches. */
  | { readonly kind: 'matches'; readonly source: string }
  | { readonly kind: 'instance'; readonly of: ExportPath | string }
  | { readonly kind: 'typeof'; readonly type: string };

export const TOLERANCE = 1e-12;

/**
 * Whether it checks no more than the type of a result, that something is thrown, or that an input is as it was or unused. Such a
 * test is not written.
 */
export function isTooWeak(test: Pick<TestCase, 'throws' | 'assertions'> & { readonly sequence?: Sequence }): boolean {
  const { throws, assertions, sequence } = test;
  const restatesInput = ({ observation: { root, path }, expected }: Assertion) => {
    if (path.length === 1 && path[0]!.kind === 'calls' && 'value' in expected)
      return childrenOf(expected.value).length === 0;
    const source = path.length === 0 ? sequence?.[root] : undefined;
    return (
      source?.operation.kind === 'value' && 'value' in expected && encode(expected.value) === encode(source.args[0])
    );
  };
  const { global = 'Error', ...details } = throws ?? {};
  if (global !== 'Error' || Object.keys(details).length > 0) return false;
  return assertions.every((one) => /^(typeof|instance|distinct)$/.test(one.expected.kind) || restatesInput(one));
}
