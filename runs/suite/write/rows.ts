import { groupBy } from '../../../engine/group-by.js';
import type { PrintedTest } from '../../../engine/print/file.js';
import type { FileScope } from '../../../engine/print/suite/file-scope.js';
import { operationOf } from '../../../engine/print/suite/grouping.js';
import { blocksOf } from '../../../engine/print/suite/tables.js';
import { afterComment, type Edit, insertion } from '../source/edits.js';
import { type FoundTest, outlineOf } from '../source/outline.js';
import { fingerprintOf, list, parseSource } from '../source/syntax.js';
import { endOfRow, type Table } from '../source/tables.js';
import type { SurveyedFile } from '../survey.js';

const loopOf = ({ columns, body }: Table): string => fingerprintOf([columns, body], []);

/** The edit that makes `printed` a row of one of the file's tables: in the place of `old` if given, else the last. */
export async function placeRow(
  printed: PrintedTest,
  old: FoundTest | undefined,
  { record, text, present }: SurveyedFile,
  file: FileScope,
  format: (code: string, isNested: boolean) => Promise<string>,
): Promise<Edit | undefined> {
  const { id } = operationOf(printed.test);
  const rows = [...present].filter(
    ([{ test }, { found, edited }]) => found?.table && !edited && operationOf(test).id === id,
  );
  for (const [table, members] of groupBy(rows, ([, { found }]) => found!.table!)) {
    if (old && old.table !== table) continue;
    const [block, other] = blocksOf(
      [...members.map(([{ test, title }]) => ({ test, title, code: '' })), printed],
      file,
    );
    if (other) continue;
    const code = await format(block!.code, text![table.statement.start - 1] !== '\n');
    const found = outlineOf((await parseSource(code, record.file))!).tests.at(-1)!;
    if (loopOf(found.table!) !== loopOf(table)) continue;
    const row = code.slice(found.start, found.end);
    if (old) return { start: old.start, end: old.end, text: row };
    const last = table.rows.at(-1)!.row;
    const gap = /\s*$/.exec(code.slice(0, found.start))![0];
    const end = endOfRow(text!, last);
    return end > last.end ? insertion(afterComment(text!, end), `${gap}${row},`) : insertion(end, `,${gap}${row}`);
  }
  return undefined;
}

/** What to take out of `text` with these tests: a row goes with its comma, and a table with its last row. */
export function rangesOf(text: string, tests: readonly FoundTest[]): { start: number; end: number }[] {
  return [...groupBy(tests, (test) => test.table ?? test).values()].flatMap((own): { start: number; end: number }[] => {
    const { table } = own[0]!;
    if (!table) return own;
    if (own.length === list(table.array, 'elements').length) return [table.statement];
    return own.map((row) => ({ start: row.start, end: endOfRow(text, row) }));
  });
}
