import type { Options } from 'prettier';
import { FileScope, UNGUARDED, WORLD } from '../../../engine/print/suite/file-scope.js';
import { WHOLE } from '../../../engine/print/suite/imports.js';
import { printGuard, printLoad, printSupportImport } from '../../../engine/print/suite/isolation.js';
import { printImportIn } from '../../../engine/print/suite/preamble.js';
import type { Style } from '../../../engine/print/suite/style.js';
import type { SurveyedFile } from '../read.js';
import { afterComment, applyEdits, type Edit, insertion, removeRanges } from '../source/edits.js';
import { calleeOf, child, keyText, list, parseSource, type Source, type Syntax, textOf } from '../source/syntax.js';
import { declaredBy, type ImportStatement, importStatements, importsOf } from '../source/top-level.js';
import { SUPPORT_FILE } from '../style.js';
import { formatCode, formatOf } from './format.js';

/** What an older file set up itself, and the support file does now. */
export interface Outdated {
  /** Whether the file's own `process.env.NAME = value` is ours, and not an edit. */
  isVariable(variables: Readonly<Record<string, string>>, name: string): boolean;
  isImport(specifier: string): boolean;
}

export const isIsolated = (source: Source): boolean =>
  importStatements(source).some(({ specifier }) => specifier.endsWith(SUPPORT_FILE));

/**
 * The text of a file that now loads the subject and runs its tests through the support file. Its tests, and all else
 * that the user wrote, stay as they are. Undefined if its top has been changed beyond what we can follow.
 */
export async function isolateFile(
  { record, text: original, parsed }: SurveyedFile,
  style: Style,
  settings: Options,
  outdated: Outdated,
): Promise<string | undefined> {
  if (!parsed) return undefined;
  const options = formatOf(original!, settings);
  const newline = options.endOfLine === 'crlf' ? '\r\n' : '\n';
  const format = async (lines: string[]) => (await formatCode(lines.join('\n'), record.file, options)).trimEnd();
  const { statements } = parsed.source;
  const names = new Set(statements.flatMap(declaredBy));
  const imports = importStatements(parsed.source);
  const modules = new Map([...style.modules.values()].map((module) => [module.specifier, module]));
  const isType = (own: ImportStatement) => [...own.names.keys()].some((name) => name.startsWith('type '));
  const own = imports.filter((one) => (modules.has(one.specifier) || one.specifier.startsWith('.')) && !isType(one));
  const libraries = imports.filter((one) => !own.includes(one));
  const declarer = libraries.find((one) => one.names.get('it') === 'it');
  const file = new FileScope(style, [], { imports: importsOf(libraries), names, isolated: true });
  if (names.has(WORLD) || names.has(UNGUARDED) || !(declarer || style.globals || file.dialect.guard)) return undefined;
  if (declarer) file.imports.get(declarer.specifier)!.set('it', UNGUARDED);

  const assignments = statements.filter((statement) => variablesOf(statement));
  const variables = Object.fromEntries(assignments.flatMap((statement) => variablesOf(statement)!));
  const edited = Object.entries(variables).filter(([name]) => !outdated.isVariable(variables, name));
  const loads = own.flatMap(({ specifier, names: bound }) => {
    if (outdated.isImport(specifier)) return [];
    // Only `import` gives a CommonJS module as its default export.
    const isWhole = modules.get(specifier)?.format === 'commonjs' && style.format === 'module';
    const keyOf = (key: string) => (isWhole && key === 'default' && style.isolation!.loader !== 'import' ? WHOLE : key);
    return printLoad(file, specifier, new Map([...bound].map(([key, local]) => [keyOf(key), local])));
  });
  const setting = `${WORLD}.load(() => Object.assign(process.env, ${JSON.stringify(Object.fromEntries(edited))}));`;
  const [support, guard] = [printSupportImport(file), printGuard(file)];

  const edits: Edit[] = [];
  for (const [specifier, bound] of file.imports) {
    const known = libraries.find((one) => one.specifier === specifier && one.names.size > 0);
    const changed = [...bound].filter(([, local]) => !names.has(local));
    if (changed.length === 0) continue;
    const lines = printImportIn(file, specifier, new Map([...(known?.names ?? []), ...changed]));
    if (known) edits.push({ start: known.statement.start, end: known.statement.end, text: await format(lines) });
    else support.unshift(...lines);
  }
  const first = Math.min(...own.map(({ statement }) => statement.start), parsed.outline.groups[0]?.start ?? 0);
  const above = libraries.findLast(
    (one) => one.statement.end <= first || one === declarer || one.specifier === file.dialect.contextType?.[0],
  );
  const at = afterComment(original!, above?.statement.end ?? original!.search(/$/m));
  const block = await format([...support, '', ...guard, ...(edited.length > 0 ? [setting] : []), ...loads]);
  const text = applyEdits(original!, [...edits, insertion(at, newline + block)]);

  const after = (await parseSource(text, record.file))!;
  const stale = new Set(
    [...own.map(({ statement }) => statement), ...assignments].map((one) => sliceOf(original!, one)),
  );
  return removeRanges(
    text,
    after.statements.filter((statement) => stale.has(sliceOf(text, statement))),
  );
}

const sliceOf = (text: string, { start, end }: Syntax): string => text.slice(start, end);

/** What a statement sets, if it does nothing but give literal values to variables of the environment. */
function variablesOf(statement: Syntax): [string, string][] | undefined {
  const expression = child(statement, 'expression');
  if (expression && calleeOf(expression) === 'vi.hoisted') {
    const parts = list(child(expression, 'arguments', 0, 'body'), 'body').map(variablesOf);
    return parts.length > 0 && parts.every(Boolean) ? parts.flatMap((part) => part!) : undefined;
  }
  const holder = child(expression, 'left', 'object');
  const [name, value] = [keyText(child(expression, 'left', 'property')), textOf(child(expression, 'right'))];
  const isEnv = child(holder, 'object')?.name === 'process' && child(holder, 'property')?.name === 'env';
  return isEnv && expression!.operator === '=' && name !== undefined && value !== undefined
    ? [[name, value]]
    : undefined;
}
