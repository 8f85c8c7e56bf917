import { HELPERS } from '../../../engine/print/suite/helpers.js';
import { printBindings, printImport } from '../../../engine/print/suite/imports.js';
import { applyEdits, removeRanges } from '../source/edits.js';
import { outlineOf } from '../source/outline.js';
import { child, list, parseSource, type Source, type Syntax } from '../source/syntax.js';
import { declaredBy, importStatements, namesIn } from '../source/top-level.js';

/** What we declare at the top of a file, imports apart. */
const OURS: readonly string[] = [...Object.keys(HELPERS), 'cleanUps', 'fileJobs', 'hasCopyHook', 'require'];
const GUARDING = /\bworld\.guard\(|^vi\.resetModules\(/;

/**
 * Takes out the groups, helpers and imports that `before` needed and the text no longer does. Undefined if nothing
 * of the user's and no test is left.
 */
export async function prune(
  original: string,
  before: Source,
  file: string,
  format: (code: string) => Promise<string>,
): Promise<string | undefined> {
  const parse = async (text: string): Promise<Source> => (await parseSource(text, file))!;
  const wasFilled = new Set(outlineOf(before).groups.flatMap(({ title, tests }) => (tests.length > 0 ? title : [])));
  const { groups } = outlineOf(await parse(original));
  const emptied = groups.filter(
    ({ title, body }) => wasFilled.has(title) && /^\{\s*\}$/.test(original.slice(body.start, body.end)),
  );
  let text = removeRanges(original, emptied);

  const source = await parse(text);
  const [wereNeeded, needed] = [neededNames(before), neededNames(source)];
  const isStale = (name: string): boolean => wereNeeded.has(name) && !needed.has(name);
  const imports = importStatements(source).map((own) => ({
    ...own,
    kept: new Map([...own.names].filter(([, local]) => !isStale(local))),
  }));
  const helpers = source.statements.filter((statement) => isHelper(statement) && ownersOf(statement).every(isStale));
  const stale = [
    ...helpers.map((statement) => ({ start: withComment(text, source, statement), end: statement.end })),
    ...imports.flatMap(({ statement, names, kept }) => (names.size > 0 && kept.size === 0 ? statement : [])),
  ];
  text = removeRanges(text, stale);

  const rest = await parse(text);
  const narrowed = importStatements(rest).filter(({ names }) => [...names.values()].some(isStale));
  const edits = narrowed.map(async ({ statement, specifier, names }) => {
    const kept = new Map([...names].filter(([, local]) => !isStale(local)));
    const value = child(statement, 'declarations', 0, 'init');
    const lines = value
      ? printBindings(kept, text.slice(value.start, value.end))
      : printImport(specifier, kept, 'module');
    return { start: statement.start, end: statement.end, text: await format(lines.join('\n')) };
  });
  const imported = new Set(importStatements(rest).map(({ statement }) => statement));
  const isBare =
    rest.comments.length <= 1 &&
    rest.statements.every(
      (statement) => imported.has(statement) || GUARDING.test(text.slice(statement.start, statement.end)),
    );
  return isBare ? undefined : applyEdits(text, await Promise.all(edits));
}

/** The names that a statement exists for. The hook that runs clean-ups stands and falls with their list. */
function ownersOf(statement: Syntax): string[] {
  const declared = declaredBy(statement);
  return declared.length === 0 && namesIn([statement]).has('cleanUps') ? ['cleanUps'] : declared;
}

function isHelper(statement: Syntax): boolean {
  const owners = ownersOf(statement);
  return owners.length === 1 && OURS.includes(owners[0]!) && statement.type !== 'ImportDeclaration';
}

/** The names that the tests and the user's own statements use, directly or through helpers. */
function neededNames(source: Source): Set<string> {
  const imports = new Set(importStatements(source).map(({ statement }) => statement));
  // An import is needed like a helper, and may need others in turn, as `jest.requireActual` does.
  const waiting = new Set(source.statements.filter((statement) => imports.has(statement) || isHelper(statement)));
  const names = namesIn(source.statements.filter((statement) => !waiting.has(statement)));
  for (let size = -1; size !== waiting.size; ) {
    size = waiting.size;
    for (const statement of waiting) {
      if (!ownersOf(statement).some((name) => names.has(name))) continue;
      waiting.delete(statement);
      const initialisers = list(statement, 'declarations').flatMap((declaration) => child(declaration, 'init') ?? []);
      namesIn(imports.has(statement) ? initialisers : [statement], names);
    }
  }
  return names;
}

function withComment(text: string, { comments }: Source, { start }: Syntax): number {
  const above = comments.find((comment) => comment.end <= start && text.slice(comment.end, start).trim() === '');
  return above && text.startsWith('/**', above.start) ? above.start : start;
}
