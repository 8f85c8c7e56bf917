import { printString } from '../../code/literals.js';
import { freeName } from '../../code/names.js';
import { groupBy } from '../../group-by.js';
import type { HintedTest } from '../../model/print-hints.js';
import { type Body, printTest, statementsOf } from './body.js';
import type { FileScope } from './file-scope.js';
import { CELL, type Row, rowOf } from './rows.js';

interface Titled {
  readonly test: HintedTest;
  readonly title: string;
  readonly code: string;
}

/** A test by itself, or a table with a row for each of several. */
export interface Block<Test> {
  readonly tests: readonly Test[];
  readonly code: string;
}

/** A table of one-line tests is no shorter with fewer rows. */
const FEWEST_SHORT_ROWS = 3;
const LONGEST_SHORT_TEST = 92;

/** The tests of one operation, with those that differ only in their data put into tables. */
export function blocksOf<Test extends Titled>(tests: readonly Test[], file: FileScope): Block<Test>[] {
  const rows = new Map(tests.map((own) => [own, rowOf(own.test, file, true)]));
  const alike = groupBy(tests, (own) => (rows.get(own) ? shapeOf(rows.get(own)!) : own));
  return [...alike.values()].flatMap((members): Block<Test>[] => {
    const isShort = ({ code }: Test) =>
      code.split('\n').length === 3 && code.split('\n')[1]!.length < LONGEST_SHORT_TEST;
    if (members.length < (members.every(isShort) ? FEWEST_SHORT_ROWS : 2))
      return members.map((own) => ({ tests: [own], code: own.code }));
    const exact = members.map(({ test }) => rowOf(test, file, false)!);
    const chosen = new Set(exact.map(shapeOf)).size === 1 ? exact : members.map((own) => rows.get(own)!);
    return [{ tests: members, code: printTable(members, chosen, file) }];
  });
}

const shapeOf = ({ body }: Row): string => statementsOf(body).join('\n');

function printTable(members: readonly Titled[], rows: readonly Row[], file: FileScope): string {
  const [{ body, cells }] = rows as [Row];
  const scope = file.open();
  const words = shapeOf(rows[0]!).match(/(?<![\w$.])[A-Za-z_$][\w$]*/g) ?? [];
  const taken = new Set(words);
  const declare = (...wishes: string[]) => {
    const name = freeName(wishes, (wish) => taken.has(wish) || scope.isTaken(wish));
    taken.add(name);
    return name;
  };
  const title = declare('title', 'testTitle');
  const varying = [...cells.keys()].filter((at) => rows.some((row) => row.cells[at]!.code !== cells[at]!.code));
  const names = new Map(varying.map((at) => [at, declare(cells[at]!.wish, 'input', 'other')]));
  const fill = (code: string) => code.replace(CELL, (_, at) => names.get(Number(at)) ?? cells[at]!.code);
  const data = rows.map(
    (row, index) =>
      `[${[printString(members[index]!.title), ...varying.map((at) => row.cells[at]!.code)].join(', ')}],`,
  );
  return [
    `for (const [${[title, ...names.values()].join(', ')}] of [`,
    ...data,
    `]${file.style.typescript ? ' as const' : ''}) {`,
    ...printLoopTest(title, body, file).map(fill),
    '}',
  ].join('\n');
}

function printLoopTest(title: string, body: Body, file: FileScope): string[] {
  // Jest's linter takes only a literal or a template for a title.
  const lines = printTest(file.dialect.globalsFrom ? `\`\${${title}}\`` : title, body, file).map(({ code }) => code);
  const isBare = lines.length === 3 && !body.usesContext && !body.async;
  return isBare ? [`${lines[0]!.slice(0, -1)}${lines[1]!.slice(0, -1)});`] : lines;
}
