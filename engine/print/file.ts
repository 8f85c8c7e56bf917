import type { PrintedCalls } from '../code/calls.js';
import type { Calls } from '../code/exports.js';
import { printComment, printString } from '../code/literals.js';
import type { Dialect } from '../dialects/dialect.js';
import type { HintedTest } from '../model/print-hints.js';
import type { TestCase } from '../model/test-case.js';
import { type Body, openTest, printArrangement, printBody, printTest } from './suite/body.js';
import { FileScope } from './suite/file-scope.js';
import type { Opening } from './suite/fresh.js';
import { groupByOperation, operationOf } from './suite/grouping.js';
import { headingOf } from './suite/phrases.js';
import { printPreamble } from './suite/preamble.js';
import type { Style } from './suite/style.js';
import { type Block, blocksOf } from './suite/tables.js';
import { titlesOf } from './suite/titles.js';

export interface PrintedTest {
  readonly test: HintedTest;
  readonly title: string;
  /** As it stands by itself, outside a table. */
  readonly code: string;
  /** For each line of `code`, the index of the assertion that it holds. */
  readonly assertions: readonly (number | undefined)[];
}

export interface PrintedGroup {
  readonly title: string;
  readonly tests: readonly PrintedTest[];
}

/** A whole test file, one statement a line, for a formatter to indent and break. */
export function printFile(
  tests: readonly TestCase[],
  style: Style,
  header: string,
): { text: string; tests: PrintedTest[]; blocks: Block<PrintedTest>[] } {
  const file = new FileScope(style, tests);
  const groups = printGroups(tests, file);
  const blocks = groups.map((group) => blocksOf(group.tests, file));
  const codes = groups.map(({ title }, at) => printGroup({ title, tests: blocks[at]! }, file));
  return { text: assemble(header, file, codes), tests: groups.flatMap((group) => group.tests), blocks: blocks.flat() };
}

/** The tests by operation, with titles that are not among `titles`. */
export function printGroups(
  tests: readonly TestCase[],
  file: FileScope,
  titles: Iterable<string> = [],
): PrintedGroup[] {
  const taken = new Set(titles);
  return [...groupByOperation(tests).values()].map((own) => ({
    title: headingOf(operationOf(own[0]!)),
    tests: titlesOf(own, taken).map((words, index) => {
      const test = own[index]!;
      const title = file.dialect.flat ? `${headingOf(operationOf(test))} ${words}` : words;
      return { test, title, ...printAlone(title, printBody(test, file), file) };
    }),
  }));
}

export function printGroup(
  { title, tests }: { title: string; tests: readonly { code: string }[] },
  file: FileScope,
): string {
  const { dialect } = file;
  if (dialect.flat) return tests.map(({ code }) => code).join('\n\n');
  const opening = `${dialect.group(file.open())}(${printString(title)}, ${dialect.alwaysAsync ? 'async (t)' : '()'} => {`;
  return `${opening}\n${tests.map(({ code }) => code).join('\n\n')}\n});`;
}

function printAlone(title: string, body: Body, file: FileScope): Pick<PrintedTest, 'code' | 'assertions'> {
  const lines = printTest(printString(title), body, file);
  return { code: lines.map(({ code }) => code).join('\n'), assertions: lines.map(({ assertion }) => assertion) };
}

function assemble(header: string, file: FileScope, blocks: readonly string[]): string {
  return `${header}\n${[...printPreamble(file), ...blocks].join('\n\n')}\n`;
}

/** A test whose checks are not assertions of the model, such as that of a finding. */
export interface CustomTest {
  readonly comments: readonly string[];
  readonly group: string;
  readonly title: string;
  readonly calls: Calls;
  /** The results that `check` reads, through `calls.around.result`. */
  readonly observed?: readonly number[];
  /** Hands the last statement to `check` as `calls.last`, instead of printing it. */
  readonly keepLast?: boolean;
  /** Its own statements. It imports through `calls.around.scope`, and names variables through `calls.declare`. */
  check(calls: PrintedCalls, dialect: Dialect): { readonly lines: readonly string[]; readonly async?: boolean };
  /** Puts lines of its own around the calls and the checks. */
  enclose?(lines: readonly string[], calls: PrintedCalls): readonly string[];
}

/** A file with one test: a sequence, then lines of the caller's own. */
export function printCustomFile(custom: CustomTest, style: Style): string {
  const file = new FileScope(style, [custom.calls]);
  const body = printCustomBody(custom, openTest(custom.calls, file), file.dialect);
  const group = printGroup({ title: custom.group, tests: [printAlone(custom.title, body, file)] }, file);
  return assemble(custom.comments.map(printComment).join('\n'), file, [group]);
}

export function printCustomBody(custom: CustomTest, opening: Opening, dialect: Dialect): Body {
  const options = { observed: custom.observed, keepLast: custom.keepLast ? ('alone' as const) : undefined };
  const { arrange, calls } = printArrangement(custom.calls, opening, dialect, options);
  const own = custom.check(calls, dialect);
  const gap = arrange.length > 0 && own.lines.length > 0 ? [''] : [];
  const enclosed = custom.enclose?.([...arrange, ...gap, ...own.lines], calls);
  return {
    arrange: enclosed ? [] : arrange,
    checks: (enclosed ?? own.lines).map((code) => ({ code })),
    async: opening.awaits || calls.awaits || own.async === true,
    usesContext: opening.scope.usesContext,
  };
}
