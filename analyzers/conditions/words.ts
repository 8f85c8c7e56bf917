import type { AnyNode, CallExpression } from 'acorn';
import { withArticle } from '../../engine/with-article.js';

/** What holds when a condition comes out one way, in words: `range is empty`. */
export interface Clause {
  readonly text: string;
  /** The variables that it speaks of; `this` for a field. */
  readonly names: readonly string[];
  /** It says only what something is not, which is true of most inputs. */
  readonly isDenial: boolean;
}

/** A subject, and what is said of it when the condition holds and when it does not. */
type Saying = readonly [subject: AnyNode, yes: string, no: string, object?: AnyNode];

const ORDERINGS: Readonly<Record<string, readonly [string, string]>> = {
  '<': ['is below', 'is at least'],
  '<=': ['is at most', 'is above'],
  '>': ['is above', 'is at most'],
  '>=': ['is at least', 'is below'],
};
const SEARCHES: Readonly<Record<string, readonly [string, string]>> = {
  startsWith: ['starts with', 'does not start with'],
  endsWith: ['ends with', 'does not end with'],
  includes: ['includes', 'does not include'],
  has: ['has', 'does not have'],
};
const LONGEST_TERM = 24;

/** Undefined for a condition that cannot be put plainly. For a `case`, `holder` is its `switch`. */
export function clauseOf(node: AnyNode, holder: AnyNode | undefined, holds: boolean): Clause | undefined {
  const isCase = node.type === 'SwitchCase' && holder?.type === 'SwitchStatement';
  const saying = isCase ? equality(holder.discriminant, node.test!) : sayingOf(node);
  if (!saying) return undefined;
  const [subject, yes, no, object] = saying;
  const terms = [subject, ...(object ? [object] : [])].map(termOf);
  if (subject.type === 'Literal' || terms.some((term) => !term || term.text.length > LONGEST_TERM)) return undefined;
  const verb = holds ? yes : no;
  return {
    text: [terms[0]!.text, verb, terms[1]?.text].filter(Boolean).join(' '),
    names: terms.flatMap((term) => term!.name ?? []),
    isDenial: /\b(not|no)\b/.test(verb),
  };
}

const is = (subject: AnyNode, what: string, object?: AnyNode): Saying => [
  subject,
  `is ${what}`.trim(),
  `is not ${what}`.trim(),
  object,
];
const opposite = ([subject, yes, no, object]: Saying): Saying => [subject, no, yes, object];
const literalOf = (node: AnyNode): unknown => (node.type === 'Literal' ? node.value : undefined);
const keyOf = (node: AnyNode): string | undefined =>
  node.type === 'MemberExpression' && !node.computed && node.property.type === 'Identifier'
    ? node.property.name
    : undefined;

/** What `node` is the length or size of. */
function counted(node: AnyNode): AnyNode | undefined {
  return node.type === 'MemberExpression' && /^(length|size)$/.test(keyOf(node) ?? '') ? node.object : undefined;
}

function sayingOf(node: AnyNode): Saying | undefined {
  if (node.type === 'ChainExpression') return sayingOf(node.expression);
  if (node.type === 'CallExpression') return question(node);
  if (node.type !== 'BinaryExpression') return counted(node) ? opposite(is(counted(node)!, 'empty')) : is(node, 'set');
  const { operator, left, right } = node;
  if (operator === 'instanceof')
    return right.type === 'Identifier' && right.name.length > 2 ? is(left, withArticle(right.name)) : undefined;
  if (operator === 'in') return [right, 'has', 'does not have', left];
  if (/^[=!]==?$/.test(operator)) {
    const saying = left.type === 'Literal' ? equality(right, left) : equality(left, right);
    return operator[0] === '!' ? opposite(saying) : saying;
  }
  if (literalOf(right) === 0 && operator === '>' && counted(left)) return opposite(is(counted(left)!, 'empty'));
  if (literalOf(right) === 0 && operator === '<') return is(left, 'negative');
  const words = ORDERINGS[operator];
  return words && [left, ...words, right];
}

function equality(left: AnyNode, right: AnyNode): Saying {
  const value = literalOf(right);
  if (left.type === 'UnaryExpression' && left.operator === 'typeof' && typeof value === 'string')
    return is(left.argument, value === 'undefined' ? value : withArticle(value));
  if (value === 0 && counted(left)) return is(counted(left)!, 'empty');
  return value === '' ? is(left, 'empty') : is(left, '', right);
}

/** `isEmpty(list)`, `Array.isArray(list)`, `list.isEmpty()`, `text.startsWith('/')` or `PATTERN.test(text)`. */
function question({ callee, arguments: [argument] }: CallExpression): Saying | undefined {
  const name = callee.type === 'Identifier' ? callee.name : (keyOf(callee) ?? '');
  const receiver = callee.type === 'MemberExpression' ? callee.object : undefined;
  if (receiver && argument && name === 'test') return [argument, 'matches', 'does not match', receiver];
  if (receiver && argument && Object.hasOwn(SEARCHES, name)) return [receiver, ...SEARCHES[name]!, argument];
  const [, verb, what] = /^(is|has)([A-Z]\w+)$/.exec(name) ?? [];
  const subject = argument ?? receiver;
  if (!subject || !what) return undefined;
  const words = what === 'NaN' ? what : what.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
  if (verb === 'has')
    return what.startsWith('Own') ? undefined : [subject, `has ${withArticle(words)}`, `has no ${words}`];
  return is(
    subject,
    /(array|integer|string|number|object|function|date|buffer|boolean)$/.test(words) ? withArticle(words) : words,
  );
}

/** A literal, a variable or a public member of one, with the variable's name unless it is a constant's. */
function termOf(node: AnyNode): { text: string; name?: string | undefined } | undefined {
  if (node.type === 'Literal') {
    const text = typeof node.value === 'string' ? `'${JSON.stringify(node.value).slice(1, -1)}'` : String(node.value);
    return node.regex || /[^ -~]/.test(text) ? undefined : { text };
  }
  if (node.type === 'UnaryExpression' && node.operator === 'void') return { text: 'undefined' };
  if (node.type === 'UnaryExpression' && node.operator === '-' && node.argument.type === 'Literal')
    return { text: `-${node.argument.value}` };
  if (node.type === 'ChainExpression') return termOf(node.expression);
  if (node.type === 'ThisExpression') return { text: 'this', name: 'this' };
  if (node.type === 'Identifier')
    return { text: node.name, name: /^([A-Z]\w{2,}|undefined)$/.test(node.name) ? undefined : node.name };
  if (node.type !== 'MemberExpression') return undefined;
  const [holder, key, index] = [termOf(node.object), keyOf(node), literalOf(node.property)];
  if (holder && typeof index === 'number') return { ...holder, text: `${holder.text}[${index}]` };
  if (!holder || !key || !/^[A-Za-z]\w+[^_]$/.test(key)) return undefined;
  return { ...holder, text: `${holder.text}.${key}` };
}
