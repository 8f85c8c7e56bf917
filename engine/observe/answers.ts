import type { Holder } from '../execute/exports.js';
import type { Operation } from '../model/operation.js';
import { focusOf } from '../model/reindex.js';
import { isRequest } from '../model/request.js';
import type { Sequence } from '../model/sequence.js';
import type { Assertion } from '../model/test-case.js';

/** Headers that the connection or the framework sets, or that follow from the body. */
const INCIDENTAL =
  /^(connection|content-(length|encoding)|date|etag|keep-alive|last-modified|transfer-encoding|vary|x-powered-by)$/;
const TELLING = /^(status|body|text|stdout|stderr|exitCode)$/;

/** Whether the result is a response, or what was printed, whose parts are asserted one by one. */
function isAnswer(operation: Operation): boolean {
  if (operation.kind === 'handler') return operation.takes.endsWith('request');
  return operation.kind === 'route' || operation.kind === 'command' || operation.kind === 'output';
}

/** The keys that lead to each part of the result of statement `root` that a test may assert; undefined for any other result. */
export function partsOfAnswer(sequence: Sequence, root: number, answer: Holder): string[][] | undefined {
  const { operation } = sequence[root]!;
  if (!isAnswer(operation)) return undefined;
  if (!isRequest(operation)) {
    // What a server logs is no part of its answer.
    const isLog = isRequest(sequence[focusOf(sequence)]!.operation);
    return isLog ? [] : [['exitCode'], ['stdout'], ['stderr']];
  }
  const headers = Object.entries(answer.headers as Holder)
    .filter(([name, value]) => !INCIDENTAL.test(name) && !String(value).includes('localhost'))
    .map(([name]) => ['headers', name]);
  return [['status'], [answer.body === undefined ? 'text' : 'body'], ...headers];
}

/** The indexes of the assertions that a test makes whatever the mutants say: the status, the body, and what was printed. */
export function essentialsAmong(sequence: Sequence, assertions: readonly Assertion[]): number[] {
  const made = new Set<string>();
  return assertions.flatMap(({ observation: { root, path }, expected }, index) => {
    const keys = path.map((step) => ('key' in step ? step.key : ''));
    const isTelling = TELLING.test(String(keys[0])) || keys[1] === 'location';
    const isEmpty = expected.kind === 'equal' && (expected.value === '' || expected.value === undefined);
    const part = `${root} ${keys[0]}`;
    if (!isAnswer(sequence[root]!.operation) || !isTelling || isEmpty || made.has(part)) return [];
    made.add(part);
    return index;
  });
}
