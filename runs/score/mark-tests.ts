import jsTokens from 'js-tokens';
import { isTypeScript } from '../../sandbox/compile/format.js';
import { DECLARE, type Declaration } from './child/protocol.js';

const KINDS: Readonly<Record<string, Declaration>> = {
  it: 'test',
  test: 'test',
  specify: 'test',
  describe: 'group',
  context: 'group',
  suite: 'group',
  beforeEach: 'before',
  setup: 'before',
  afterEach: 'after',
  teardown: 'after',
};
const MODIFIERS = /^(only|serial|concurrent|sequential|each|for|skipIf|runIf)$/;
/** These give the function that declares. */
const CURRIED = /^(each|for|skipIf|runIf)$/;

/** The text of a test file in which the arguments of each test, group and hook pass through the watcher. */
export function markTests(file: string, text: string): string {
  const all = Array.from(jsTokens(text, { jsx: file.endsWith('x') }));
  const tokens = all.filter(({ type }) => !/Comment|WhiteSpace|LineTerminator/.test(type));
  const at = (index: number) => tokens[index]?.value ?? '';
  const closing = closingParentheses(tokens);
  const marks = new Map<unknown, string>();
  for (const [index, { type, value }] of tokens.entries()) {
    if (type !== 'IdentifierName' || !Object.hasOwn(KINDS, value)) continue;
    const kind = KINDS[value]!;
    // `t.test(…)` is a test, but `server.setup(…)` is no hook.
    if (at(index - 1) === '.' && /^(setup|teardown|context)$/.test(value)) continue;
    let open = index + 1;
    while (at(open) === '.' && MODIFIERS.test(at(open + 1))) {
      open = CURRIED.test(at(open + 1)) ? (closing.get(open + 2) ?? open) + 1 : open + 2;
    }
    const close = closing.get(open);
    if (close === undefined || close === open + 1) continue;
    const isDefinition = /^(\{|:)$/.test(at(close + 1)) || at(open + 2) === ':' || at(index - 1) === 'function';
    if (isDefinition) continue;
    marks.set(tokens[open], `(...globalThis.process.${DECLARE}(${JSON.stringify(file)},'${kind}',`);
    marks.set(tokens[close], '))');
  }
  // After the opening comments, where a runner looks for its pragmas.
  const unchecked = (token: unknown) => (token === tokens[0] && isTypeScript(file) ? '// @ts-nocheck\n' : '');
  return all.map((token) => unchecked(token) + (marks.get(token) ?? token.value)).join('');
}

function closingParentheses(tokens: readonly { readonly type: string; readonly value: string }[]): Map<number, number> {
  const closing = new Map<number, number>();
  const open: number[] = [];
  for (const [index, { type, value }] of tokens.entries()) {
    if (type !== 'Punctuator') continue;
    if (value === '(') open.push(index);
    else if (value === ')') closing.set(open.pop() ?? -1, index);
  }
  return closing;
}
