import { isRequest, requestOf } from '../../model/request.js';
import type { TestCase } from '../../model/test-case.js';
import { childrenOf, isNode, type Value } from '../../model/value.js';
import { describe, shorten } from './phrases.js';

const LONGEST_LINE = 40;

/** What is asserted of a part of a response or of the output. */
function expectedAt({ assertions }: TestCase, key: string): Value {
  for (const { observation, expected } of assertions) {
    const [step, ...rest] = observation.path;
    if (expected.kind !== 'equal') continue;
    if (step?.kind === 'field' && step.key === key && rest.length === 0) return expected.value;
    const entry = !step && isNode(expected.value) && expected.value.kind === 'object' ? expected.value.entries : [];
    if (entry.some(([name]) => name === key)) return entry.find(([name]) => name === key)![1];
  }
  return undefined;
}

/** `responds 404`, `exits with 2` or `prints 'Done'`; undefined for a test of anything else. */
export function answerOf(test: TestCase): string | undefined {
  const { sequence, focus, assertions, throws } = test;
  const { operation } = sequence[focus]!;
  if (isRequest(operation)) {
    const status = expectedAt(test, 'status') ?? expectedAt(test, 'statusCode');
    return typeof status === 'number' ? `responds ${status}` : undefined;
  }
  const onOutput = assertions.filter(({ observation }) =>
    /^(output|command)$/.test(sequence[observation.root]!.operation.kind),
  );
  const own = { ...test, assertions: onOutput };
  const exitCode = expectedAt(own, 'exitCode');
  if (typeof exitCode === 'number' && (exitCode !== 0 || throws)) return `exits with ${exitCode}`;
  const printed = expectedAt(own, 'stdout') || expectedAt(own, 'stderr');
  if (throws || onOutput.length < assertions.length) return undefined;
  if (typeof printed === 'string' && printed.trim()) return `prints ${describe(test, printed.trim().split('\n')[0])}`;
  return operation.kind === 'command' ? 'exits with 0' : undefined;
}

/** What a request or a command is given, to follow its outcome; undefined for any other operation. */
export function givenTo(test: TestCase): string | undefined {
  const { operation, args } = test.sequence[test.focus]!;
  if (operation.kind === 'command') {
    const words = childrenOf(args[0]).map((word) =>
      typeof word === 'string' && /^[!-~]+$/.test(word) ? word : describe(test, word),
    );
    return words.length > 0 ? ` for ${shorten(words.join(' '), LONGEST_LINE)}` : ' for no arguments';
  }
  const request = isRequest(operation) ? requestOf(operation, args) : undefined;
  if (!request || !isRequest(operation)) return undefined;
  const { url, body, headers } = request;
  const parts = [
    ...(url === operation.path || url === '/' ? [] : [shorten(url, LONGEST_LINE)]),
    ...(childrenOf(body).length > 0 ? [describe(test, body)] : []),
  ];
  const sent = headers.map(([name, value]) =>
    !isNode(value) ? name : operation.secret || operation.kind === 'handler' ? 'a token' : 'a forged token',
  );
  return (
    (parts.length > 0 ? ` for ${parts.join(' and ')}` : '') + (sent.length > 0 ? ` with ${sent.join(' and ')}` : '')
  );
}
