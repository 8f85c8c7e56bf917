import { child, list, type Syntax, textOf } from './syntax.js';

/** `for (const [title, …] of [rows]) { it(title, …); }` */
export interface Table {
  readonly statement: Syntax;
  /** The names of its columns, and the statements that each row runs. */
  readonly columns: Syntax;
  readonly body: Syntax;
  /** The call that declares each row's test. */
  readonly call: Syntax;
  /** The array that holds the rows. */
  readonly array: Syntax;
  readonly rows: readonly { readonly title: string; readonly row: Syntax }[];
}

export function tableOf(statement: Syntax): Table | undefined {
  if (statement.type !== 'ForOfStatement') return undefined;
  const [columns, body, right] = [
    child(statement, 'left', 'declarations', 0, 'id'),
    child(statement, 'body')!,
    child(statement, 'right')!,
  ];
  const array = right.type === 'TSAsExpression' ? child(right, 'expression')! : right;
  const name = child(columns, 'elements', 0)?.name;
  const calls = (body.type === 'BlockStatement' ? list(body, 'body') : [body]).map((own) => child(own, 'expression'));
  const namesOf = (title: Syntax | undefined) =>
    title ? [title, ...list(title, 'expressions')].map((part) => part.name) : [];
  const call = calls.find((own) => name !== undefined && namesOf(child(own, 'arguments', 0)).includes(name));
  if (!call || array.type !== 'ArrayExpression') return undefined;
  const rows = list(array, 'elements').flatMap((row) => {
    const title = textOf(child(row, 'elements', 0));
    return title === undefined ? [] : [{ title, row }];
  });
  return { statement, columns: columns!, body, call, array, rows };
}

/** Where a row ends, with the comma after it. */
export function endOfRow(text: string, { end }: { end: number }): number {
  return end + (/^\s*,/.exec(text.slice(end, end + 80))?.[0].length ?? 0);
}
