import { isAwaited, takesDone } from '../../code/uses.js';
import { keyName, traitsOf } from '../../model/operation.js';
import type { Statement } from '../../model/sequence.js';
import type { Access, Assertion, TestCase, Thrown } from '../../model/test-case.js';
import { isNode, type Value } from '../../model/value.js';
import { withArticle } from '../../with-article.js';
import { doubleName } from './double-phrases.js';
import { argumentsOf, describe, LONGEST_VALUE, nounOf, scopeOf, shorten, typeOf } from './phrases.js';

/** Names of operations that are called for their result, so that `undefined` says more than the state they leave. */
const QUERIES = /(^|[#.])(get|peek|find|at|first|last|pop|shift|lookup|search|parse|remove)([A-Z]\w*)?$/;
const VIEWS = /^(to[A-Z]\w*|valueOf)$/;

/** What the test shows, as the start of a sentence: `returns 3`, `throws TypeError`. */
export function outcomeOf(test: TestCase): string {
  const { sequence, steps, throws, assertions, focus } = test;
  const last = sequence.length - 1;
  if (throws) {
    const what = errorOf(test, throws);
    if (takesDone(sequence[last]!)) return `calls back with ${what || 'an error'}`;
    return isAwaited(sequence[last]!, steps[last])
      ? `rejects${what && ` with ${what}`}`
      : `throws${what && ` ${what}`}`;
  }
  const onResult = assertions.filter(({ observation }) => observation.root >= focus);
  const telling = onResult.find(({ expected }) => expected.kind !== 'equal' || expected.value !== undefined);
  const answer = QUERIES.test(sequence[focus]!.operation.id) ? onResult[0] : undefined;
  const effects = assertions.filter(({ observation }) => observation.root < focus);
  const effect = effects.find(({ observation }) => !countsCalls(observation.path)) ?? effects[0];
  // That a method can be chained says less than what it did.
  const chains = telling?.expected.kind === 'same' && telling.expected.index === sequence[focus]!.receiver;
  const assertion = (chains ? effect : undefined) ?? telling ?? answer ?? effect ?? onResult[0];
  if (!assertion) return 'runs';
  const { root, path } = assertion.observation;
  const value = expectedOf(test, assertion);
  if (root < focus) {
    const double = path[0]?.kind === 'calls' && doubleName(sequence, root);
    if (double) return value === '[]' ? `does not call ${double}` : `calls ${double}`;
    if (path[0]?.kind === 'calls') return callingBack(test, assertion);
    if (path[0]?.kind === 'content') return `leaves ${value} in the file`;
    const isWhole = path.length === 1 && path[0]!.kind === 'call' && VIEWS.test(keyName(path[0]!.key));
    return `leaves ${(!isWhole && pathOf(path)) || (root === sequence[focus]!.receiver ? 'it' : 'the argument')} as ${value}`;
  }
  const verb = verbOf(sequence[root]!, isAwaited(sequence[root]!, steps[root]));
  const [first] = path;
  const isView = path.length === 1 && (!('key' in first!) || (first.kind === 'call' && VIEWS.test(keyName(first.key))));
  if (first?.kind === 'slice') return `${verb} a long text`;
  if (path.length === 0 || isView) return `${verb} ${value}`;
  if (first?.kind === 'field' && typeof first.key === 'number') return `${verb} ${value} at ${pathOf(path)}`;
  return `${verb} ${typeOf(test, root)} whose ${pathOf(path) || 'content'} is ${value}`;
}

function countsCalls([first, second]: readonly Access[]): boolean {
  return first?.kind === 'calls' && second?.kind === 'field' && second.key === 'length';
}

function callingBack(test: TestCase, assertion: Assertion): string {
  const { observation, expected } = assertion;
  const value = expectedOf(test, assertion);
  if (value === '[]' && observation.path.length === 1) return 'does not call back';
  if (countsCalls(observation.path)) return value === '1' ? 'calls back once' : `calls back ${value} times`;
  const [, call, , ...inArgument] = observation.path;
  if (call) return `calls back with ${[pathOf(inArgument), value].join(' ').trim()}`;
  const calls = expected.kind === 'equal' ? itemsOf(expected.value) : [];
  if (calls.length > 1) return `calls back ${calls.length} times`;
  const list = argumentsOf(test, itemsOf(calls[0]), LONGEST_VALUE);
  return list ? `calls back with (${list})` : 'calls back once';
}

const itemsOf = (value: Value): readonly Value[] => (isNode(value) && value.kind === 'array' ? value.items : []);

/** The gist of its message, without a tag before it or the culprit after it; else its class. */
function errorOf(test: TestCase, thrown: Thrown): string {
  const gist = /^(?:\[.*?\] )?(\p{L}[\p{L}\d -]{3,33})(?:[:.!]|$)/u.exec(thrown.message ?? '')?.[1];
  if (gist) return `'${gist.trim()}'`;
  const exported = thrown.exported?.path.at(-1);
  const name = thrown.name ?? thrown.code?.toString() ?? thrown.global ?? (exported && keyName(exported));
  if (name === undefined) return 'value' in thrown ? describe(test, thrown.value) : '';
  return name === 'Error' || name === 'default' ? '' : name;
}

function verbOf(statement: Statement, awaited: boolean): string {
  const { operation } = statement;
  if (takesDone(statement)) return 'calls back with';
  if (operation.kind === 'event') return 'emits';
  if (operation.kind === 'iterate') return 'yields';
  if (awaited) return 'resolves to';
  if (traitsOf(operation).does === 'construct') return 'makes';
  return traitsOf(operation).does === 'read' ? 'is' : 'returns';
}

function expectedOf(test: TestCase, { expected }: Assertion): string {
  switch (expected.kind) {
    case 'equal':
      if (!isNode(expected.value) || expected.value.kind !== 'ref') return describe(test, expected.value);
      return identityOf(test, expected.value.index);
    case 'close':
      return `about ${Number(expected.value.toPrecision(4))}`;
    case 'matches':
      return 'a text of the usual form';
    case 'same':
      return identityOf(test, expected.index);
    case 'distinct':
      return 'a new object';
    case 'instance':
      return withArticle(typeof expected.of === 'string' ? expected.of : scopeOf(test).exported(expected.of));
    case 'typeof':
      return withArticle(expected.type);
  }
}

function identityOf(test: TestCase, index: number): string {
  return index === test.sequence[test.focus]!.receiver ? 'itself' : `the same ${nounOf(test, index)}`;
}

function pathOf(path: readonly Access[]): string {
  const keys = path.flatMap((access) => {
    if (!('key' in access)) return [];
    if (typeof access.key === 'number') return `[${access.key}]`;
    return `.${keyName(access.key)}${access.kind === 'call' ? '()' : ''}`;
  });
  return shorten(keys.join('').replace(/^\./, ''), LONGEST_VALUE);
}
