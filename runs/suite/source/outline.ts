import { calleeOf, child, fingerprintOf, list, type Source, type Syntax, textOf } from './syntax.js';
import { type Table, tableOf } from './tables.js';

/** A `describe`, an `it` or the like, with a literal title. */
export interface Block {
  readonly title: string;
  readonly start: number;
  readonly end: number;
}

/** A test by itself, or a row of a table. */
export interface FoundTest extends Block {
  readonly fingerprint: string;
  readonly table?: Table;
}

export interface FoundGroup extends Block {
  /** Where its body's braces are. */
  readonly body: Syntax;
  readonly tests: readonly FoundTest[];
}

export interface Outline {
  /** The top-level groups that run. */
  readonly groups: readonly FoundGroup[];
  /** At any depth, as a user may have moved them. */
  readonly tests: readonly FoundTest[];
}

const SKIPPING = /^x|\.(skip|todo)/;

/** An edit of the loop is an edit of every row. A comment among the rows belongs to the row that it stands in or after. */
function rowsOf(table: Table, comments: readonly Syntax[], skipped: boolean): FoundTest[] {
  const { columns, body, call, array, rows } = table;
  const between = (from: number, to: number) => comments.filter(({ start }) => start > from && start < to);
  const isSkipped = skipped || SKIPPING.test(calleeOf(call));
  return rows.map(({ title, row }, at) => {
    const own = [...between(row.start, rows[at + 1]?.row.start ?? array.end), ...between(body.start, body.end)];
    const fingerprint = isSkipped ? '' : fingerprintOf([row, columns, body], own);
    return { title, start: row.start, end: row.end, fingerprint, table };
  });
}

export function outlineOf({ statements, comments }: Source): Outline {
  const groups: FoundGroup[] = [];
  const tests: FoundTest[] = [];
  const visit = (statement: Syntax, depth: number, skipped: boolean): FoundTest | FoundTest[] | undefined => {
    const table = tableOf(statement);
    if (table) {
      const rows = rowsOf(table, comments, skipped);
      tests.push(...rows);
      return rows;
    }
    const expression = child(statement, 'expression');
    const call = expression?.type === 'AwaitExpression' ? child(expression, 'argument') : expression;
    const title = textOf(child(call, 'arguments', 0));
    const body = child(list(call, 'arguments').at(-1), 'body');
    if (title === undefined || body?.type !== 'BlockStatement') return undefined;
    const callee = calleeOf(call!);
    const isSkipped = skipped || SKIPPING.test(callee);
    const inner = list(body, 'body').flatMap((part) => visit(part, depth + 1, isSkipped) ?? []);
    const { start, end } = statement;
    if (/describe|suite/.test(callee) || (callee === 't.test' && (depth === 0 || inner.length > 0))) {
      if (depth === 0 && !isSkipped) groups.push({ title, start, end, body, tests: inner });
      return undefined;
    }
    if (!/\b[xf]?(it|test|skip|only|todo)\b/.test(callee)) return undefined;
    const own = comments.filter((comment) => comment.start > start && comment.end < end);
    // Skipping a test is a way of editing it.
    const test = { title, start, end, fingerprint: isSkipped ? '' : fingerprintOf([statement], own) };
    tests.push(test);
    return test;
  };
  for (const statement of statements) visit(statement, 0, false);
  return { groups, tests };
}

/** Gives the line of an offset, counted from 1. */
export function lineFinder(text: string): (offset: number) => number {
  const ends = [...text.matchAll(/\n/g)].map(({ index }) => index);
  return (offset) => ends.findIndex((end) => end >= offset) + 1 || ends.length + 1;
}
