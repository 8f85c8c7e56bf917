import { focusOf } from './reindex.js';
import { isRequest } from './request.js';
import type { Sequence } from './sequence.js';
import type { TestCase } from './test-case.js';
import { childrenOf, isNode, type Value } from './value.js';

/** Those besides 200 that a route gives on purpose. Its success seldom has a branch that nothing else covers. */
const STATUSES = [201, 202, 204, 301, 302, 303, 400, 401, 403, 404, 409, 422] as const;

/** What a call gave. `nothing` is `undefined`, `null`, or an empty text or list. A number is the status of a response. */
export const ANSWERS = ['something', 'false', 'nothing', ...STATUSES] as const;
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

const answerWith = (status: unknown): Answer => STATUSES.find((known) => known === status) ?? 'something';
const sendsRequest = (sequence: Sequence): boolean => isRequest(sequence[focusOf(sequence)]!.operation);

/** `sequence` is the one that gave `live`. */
export function answerOf(live: unknown, sequence?: Sequence): Answer {
  if (sequence && sendsRequest(sequence)) return answerWith(Object(live).status ?? Object(live).statusCode);
  if (live === false) return 'false';
  const isEmpty = live === undefined || live === null || live === '' || (Array.isArray(live) && live.length === 0);
  return isEmpty ? 'nothing' : 'something';
}

/** The same, as a test's assertions tell it. */
export function answerIn({ sequence, steps, assertions }: TestCase): Answer {
  if (sendsRequest(sequence)) {
    const statuses = assertions.flatMap(({ observation: { root, path }, expected }) => {
      if (root !== sequence.length - 1 || expected.kind !== 'equal') return [];
      const { value } = expected;
      const [step] = path;
      const parts = step
        ? [['key' in step && step.key, value]]
        : isNode(value) && value.kind === 'object'
          ? value.entries
          : [];
      return parts.filter(([key]) => key === 'status' || key === 'statusCode').map(([, status]) => status);
    });
    return answerWith(statuses[0]);
  }
  if (/^(undefined|null)$/.test(steps.at(-1)!.type)) return 'nothing';
  const whole = assertions.find(({ observation: { root, path } }) => root === sequence.length - 1 && path.length === 0);
  if (whole?.expected.kind !== 'equal') return 'something';
  const { value } = whole.expected;
  return answerOf(isNode(value) && value.kind === 'array' ? childrenOf(value) : value);
}
