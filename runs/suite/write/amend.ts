import type { Options } from 'prettier';
import type { TestCase } from '../../../engine/model/test-case.js';
import { type PrintedGroup, type PrintedTest, printGroup, printGroups } from '../../../engine/print/file.js';
import { FileScope, WORLD } from '../../../engine/print/suite/file-scope.js';
import { helpersOf, printImportIn, requireShim } from '../../../engine/print/suite/preamble.js';
import type { Style } from '../../../engine/print/suite/style.js';
import { blocksOf } from '../../../engine/print/suite/tables.js';
import type { TestRecord } from '../manifest.js';
import type { SurveyedFile } from '../read.js';
import { afterComment, applyEdits, type Edit, insertion, removeRanges } from '../source/edits.js';
import { type FoundTest, outlineOf } from '../source/outline.js';
import { parseSource, type Source } from '../source/syntax.js';
import { declaredBy, importStatements, importsOf } from '../source/top-level.js';
import { formatCode, formatNested, formatOf } from './format.js';
import { isIsolated } from './isolate.js';
import { prune } from './prune.js';
import { placeRow, rangesOf } from './rows.js';

export interface Amendment {
  readonly add: readonly TestCase[];
  /** Unedited tests of the file, with what takes the place of each. */
  readonly replace: ReadonlyMap<TestRecord, TestCase | undefined>;
}

interface Formatter {
  readonly newline: string;
  top(code: string): Promise<string>;
  nested(code: string): Promise<string>;
}

/** Changes some tests of a file, and leaves every other byte as it is. The text is undefined if nothing is left. */
export async function amendFile(
  surveyed: SurveyedFile,
  { add, replace }: Amendment,
  style: Style,
  settings: Options,
): Promise<{ text: string | undefined; printed: PrintedTest[] }> {
  const { record, present } = surveyed;
  const [original, { source, outline }] = [surveyed.text!, surveyed.parsed!];
  const options = formatOf(original, settings);
  const format: Formatter = {
    newline: options.endOfLine === 'crlf' ? '\r\n' : '\n',
    top: async (code) => (await formatCode(code, record.file, options)).trimEnd(),
    nested: (code) => formatNested(code, record.file, options),
  };
  const places = new Map([...replace].map(([own, test]) => [present.get(own)!.found!, test]));
  const successors = new Map([...places].flatMap(([found, test]) => (test ? [[test, found] as const] : [])));
  const tests = [...successors.keys(), ...add];
  const existing = {
    imports: importsOf(importStatements(source)),
    names: new Set(source.statements.flatMap(declaredBy)),
    isolated: isIsolated(source),
  };
  const file = new FileScope(style, tests, existing);
  const staying = [
    ...outline.tests.filter((found) => !places.has(found)),
    ...record.tests.filter((own) => !replace.has(own)),
  ];
  const groups = printGroups(
    tests,
    file,
    staying.map(({ title }) => title),
  );

  const edits: Edit[] = [];
  const rewritten = new Set<FoundTest>();
  for (const group of groups) {
    const added: PrintedTest[] = [];
    for (const printed of group.tests) {
      const found = successors.get(printed.test);
      const edit =
        found && !found.table
          ? { start: found.start, end: found.end, text: (await format.nested(printed.code)).trimStart() }
          : await placeRow(printed, found, surveyed, file, (code, isNested) =>
              isNested ? format.nested(code) : format.top(code),
            );
      if (edit) edits.push(edit);
      else added.push(printed);
      if (edit && found) rewritten.add(found);
    }
    if (added.length > 0) edits.push(...(await placeGroup({ ...group, tests: added }, surveyed, file, format)));
  }
  edits.unshift(...(await completePreamble(original, source, file, existing.names, format)));
  const printed = groups.flatMap((group) => group.tests);
  const text = applyEdits(original, edits);
  if (places.size === 0) return { text, printed };

  const removed = new Set([...places.keys()].flatMap((found) => (rewritten.has(found) ? [] : found.fingerprint)));
  const stale = outlineOf((await parseSource(text, record.file))!).tests.filter(({ fingerprint }) =>
    removed.delete(fingerprint),
  );
  return { text: await prune(removeRanges(text, rangesOf(text, stale)), source, record.file, format.top), printed };
}

/** Into the operation's group, normal use before errors; a new group goes to the end. */
async function placeGroup(
  group: PrintedGroup,
  { text, parsed, present }: SurveyedFile,
  file: FileScope,
  format: Formatter,
): Promise<Edit[]> {
  const gap = format.newline.repeat(2);
  const found = parsed!.outline.groups.find(({ title, tests }) => title === group.title && tests.length > 0);
  const blocks = blocksOf(group.tests, file);
  if (!found)
    return [insertion(text!.trimEnd().length, gap + (await format.top(printGroup({ ...group, tests: blocks }, file))))];
  const errors = new Set([...present].flatMap(([own, state]) => (own.test.throws ? (state.found ?? []) : [])));
  const lastNormal = found.tests.findLast((test) => !errors.has(test));
  const edits = blocks.map(async ({ tests, code }) => {
    const previous = tests[0]!.test.throws ? found.tests.at(-1) : lastNormal;
    const formatted = await format.nested(code);
    if (previous) return insertion(afterComment(text!, (previous.table?.statement ?? previous).end), gap + formatted);
    return insertion(afterComment(text!, found.body.start + 1), format.newline + formatted + format.newline);
  });
  return Promise.all(edits);
}

/** The imports and helpers that the new tests need and the file lacks. */
async function completePreamble(
  text: string,
  source: Source,
  file: FileScope,
  declared: ReadonlySet<string>,
  format: Formatter,
): Promise<Edit[]> {
  const { newline } = format;
  const definitions = [declared.has('require') ? undefined : requireShim(file)];
  for (const [name, code] of helpersOf(file)) if (!declared.has(name)) definitions.push(code);

  const statements = importStatements(source);
  const firstGroup = outlineOf(source).groups[0]?.start ?? text.length;
  const endOfTop = afterComment(
    text,
    source.statements.findLast(({ end }) => end <= firstGroup)?.end ?? text.search(/$/m),
  );
  const last = statements.findLast(({ statement, isolated }) => !isolated && statement.end <= firstGroup)?.statement;
  const lastBuiltIn = statements.findLast(({ specifier }) => specifier.startsWith('node:'))?.statement;
  const edits: Edit[] = [];
  for (const [specifier, names] of file.imports) {
    const missing = [...names].filter(([, local]) => !declared.has(local));
    if (missing.length === 0) continue;
    const known = statements.find((statement) => statement.specifier === specifier && statement.names.size > 0);
    const code = await format.top(
      printImportIn(file, specifier, new Map([...(known?.names ?? []), ...missing])).join('\n'),
    );
    const isLoaded = code.includes(`${WORLD}.load`);
    const previous = specifier.startsWith('node:') ? (lastBuiltIn ?? last) : isLoaded ? undefined : last;
    if (known) edits.push({ start: known.statement.start, end: known.statement.end, text: code });
    else edits.push(insertion(previous ? afterComment(text, previous.end) : endOfTop, newline + code));
  }
  for (const code of definitions)
    if (code) edits.push(insertion(endOfTop, newline + newline + (await format.top(code))));
  return edits;
}
