import { createHash } from 'node:crypto';
import type { ParserOptions } from 'prettier';

/** A node of Babel's syntax tree, as far as we look at it. */
export interface Syntax {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly name?: string;
  readonly value?: unknown;
  readonly [field: string]: unknown;
}

export interface Source {
  readonly statements: readonly Syntax[];
  readonly comments: readonly Syntax[];
}

export const parserFor = (file: string): 'babel' | 'babel-ts' => (/\.[cm]?tsx?$/.test(file) ? 'babel-ts' : 'babel');

/** Parses JavaScript or TypeScript with the formatter's parser. Undefined if it has a syntax error. */
export async function parseSource(text: string, file: string): Promise<Source | undefined> {
  const { parsers } = await import('prettier/plugins/babel');
  try {
    const tree = await parsers[parserFor(file)].parse(text, { filepath: file } as ParserOptions);
    return { statements: tree.program.body, comments: tree.comments ?? [] };
  } catch {
    return undefined;
  }
}

/** The node at the end of a path of fields. */
export function child(node: Syntax | undefined, ...fields: (string | number)[]): Syntax | undefined {
  return fields.reduce<unknown>((at, field) => (at as Syntax | undefined)?.[field], node) as Syntax | undefined;
}

export const list = (node: Syntax | undefined, field: string): readonly Syntax[] =>
  Array.isArray(node?.[field]) ? (node[field] as Syntax[]).filter(Boolean) : [];

/** The text of a string literal, in any kind of quotes, or as the `String.raw` that a linter makes of it. */
export function textOf(node: Syntax | undefined): string | undefined {
  if (node?.type === 'StringLiteral') return node.value as string;
  const tag = node?.type === 'TaggedTemplateExpression' ? child(node, 'tag') : undefined;
  const isRaw = child(tag, 'object')?.name === 'String' && child(tag, 'property')?.name === 'raw';
  const template = isRaw ? child(node, 'quasi') : node;
  if (template?.type !== 'TemplateLiteral' || list(template, 'expressions').length > 0) return undefined;
  return child(template, 'quasis', 0, 'value')![isRaw ? 'raw' : 'cooked'] as string;
}

/** The name of a property or an import, whether it is quoted or not. */
export const keyText = (key: Syntax | undefined): string | undefined =>
  key?.type === 'NumericLiteral' ? String(key.value) : (key?.name ?? textOf(key));

/** `name` or `holder.name`, of a call. */
export function calleeOf(call: Syntax): string {
  const callee = child(call, 'callee');
  return callee?.name ?? `${child(callee, 'object')?.name}.${child(callee, 'property')?.name}`;
}

const LAYOUT = /^(start|end|loc|range|extra|raw|shorthand|__.*|.*[cC]omments)$/;

export function childrenOf(node: Syntax): Syntax[] {
  const parts = Object.keys(node).flatMap((field) => (LAYOUT.test(field) ? [] : (node[field] as Syntax | Syntax[])));
  return parts.filter((part) => typeof part?.type === 'string');
}

/** A hash of what the statements mean and what their comments say, which no formatter changes. */
export function fingerprintOf(statements: readonly Syntax[], comments: readonly Syntax[]): string {
  const words = comments.map(({ value }) => String(value).replace(/[\s*]+/g, ''));
  return hash(JSON.stringify([essence(statements), words]));
}

export const hash = (text: string): string => createHash('sha256').update(text).digest('base64url').slice(0, 12);

/** Fields that are empty are left out, as a newer parser may add some. */
function essence(data: unknown): unknown {
  if (typeof data !== 'object' || data === null) return String(data);
  if (Array.isArray(data)) return data.filter((part) => part?.type !== 'EmptyStatement').map(essence);
  const node = data as Syntax;
  const text = textOf(node);
  if (text !== undefined) return ['text', text];
  if (node.type === 'ParenthesizedExpression') return essence(node.expression);
  const parts: unknown[] = [];
  for (const field of Object.keys(node).sort()) {
    const part = node[field];
    if (LAYOUT.test(field) || (!part && field !== 'value') || (Array.isArray(part) && part.length === 0)) continue;
    if (field === 'key' && !node.computed) parts.push(field, keyText(part as Syntax));
    else parts.push(field, field === 'flags' ? [...String(part)].sort().join('') : essence(part));
  }
  return parts;
}
