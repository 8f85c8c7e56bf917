import { focusOf } from './reindex.js';
import type { Sequence } from './sequence.js';
import type { TestCase } from './test-case.js';
import { childrenOf, isNode, type Value } from './value.js';

/** What a call gave. `nothing` is `undefined`, `null`, or an empty text or list. */
export const ANSWERS = ['something', 'false', 'nothing'] as const;
export type Answer = (typeof ANSWERS)[number];

const GIVING_NOTHING = ' giving nothing';

/**
 * The way in which a sequence uses the operation under test, which deserves a test whatever it covers: the operation's
 * id for a call that gives something, and more for any other answer. So a predicate shows both its answers.
 */
export function useOf(sequence: Sequence, answer: Answer): string {
  const { id } = sequence[focusOf(sequence)]!.operation;
  // A container that gives back the `false` that it was given is no predicate.
  const isEcho = answer === 'false' && sequence.some(({ args }) => args.some(holdsFalse));
  return answer === 'something' || isEcho ? id : `${id} giving ${answer}`;
}

const holdsFalse = (value: Value): boolean => value === false || childrenOf(value).some(holdsFalse);

/** The use that this one stands in for. A call that gives nothing is only worth a test if no call gives more. */
export const wantedUseOf = (use: string): string =>
  use.endsWith(GIVING_NOTHING) ? use.slice(0, -GIVING_NOTHING.length) : use;

export function answerOf(live: unknown): Answer {
  if (live === false) return 'false';
  const isEmpty = live === undefined || live === null || live === '' || (Array.isArray(live) && live.length === 0);
  return isEmpty ? 'nothing' : 'something';
}

/** The same, as a test's assertions tell it. */
export function answerIn({ sequence, steps, assertions }: TestCase): Answer {
  if (/^(undefined|null)$/.test(steps.at(-1)!.type)) return 'nothing';
  const whole = assertions.find(({ observation: { root, path } }) => root === sequence.length - 1 && path.length === 0);
  if (whole?.expected.kind !== 'equal') return 'something';
  const { value } = whole.expected;
  return answerOf(isNode(value) && value.kind === 'array' ? childrenOf(value) : value);
}
