import path from 'node:path';
import type { AnyNode } from 'acorn';
import { Knowledge } from '../../engine/catalog/knowledge.js';
import type { Scope } from '../../engine/catalog/method-pool.js';
import { groupBy } from '../../engine/group-by.js';
import type { SourceFile } from '../../engine/model/source.js';
import type { Survey } from '../../engine/worker/tasks.js';
import { compile } from '../../sandbox/compile/compile.js';
import { isScript } from '../../sandbox/compile/format.js';
import { CompileError } from '../../sandbox/compile/parse.js';
import { instrument } from '../../sandbox/instrument/instrument.js';
import { createTsconfigs } from '../../sandbox/modules/tsconfigs.js';
import { createIgnored } from '../../sandbox/secrets/ignored.js';
import { type Divergence, divergenceFrom } from '../project/changed.js';
import { NothingChanged } from '../project/find-projects.js';
import type { Project } from '../project/project.js';
import type { Prepared } from '../search/prepared.js';
import { narrowed, surveyOf } from '../search/scope.js';
import type { Started } from '../search/started.js';
import { statementFingerprint, unitsOf } from './fingerprints.js';

/** The run with only what has changed under test, if a ref is given. */
export async function narrowedToChanges(started: Started, ref: string | undefined): Promise<Started> {
  if (ref === undefined) return started;
  const scope = changedScope(started.prepared, ref, await surveyOf(started));
  if (scope.files.length + scope.functions.length === 0) throw new NothingChanged(ref);
  return narrowed(started, scope);
}

/** The functions that differ from those at the merge base with `ref`, and all that call them. */
export function changedScope(
  { project, subject, facts }: Prepared,
  ref: string,
  operations: Survey['operations'],
): Scope {
  const divergence = divergenceFrom(project.root, ref);
  const isIgnored = createIgnored(project.root);
  // Git cannot say what has changed in a build.
  if (subject.files.some((file) => isIgnored(path.join(project.root, file.path))))
    return { files: subject.files.map((file) => file.path), functions: [] };

  const before = filesBefore(project, divergence);
  const known = new Set(
    unitsOf({ files: before, targets: instrument(before).targets }).map((unit) => unit.fingerprint),
  );
  const statements = new Set(before.flatMap(({ program }) => program.body.map(statementFingerprint)));
  const units = unitsOf(subject);
  const edited = subject.files.filter((file) => divergence.files.includes(file.path));
  const knowledge = new Knowledge(facts, subject.targets);
  const calls = units.flatMap(({ target }) =>
    target === undefined
      ? []
      : knowledge.reachOf(target, Number.POSITIVE_INFINITY).map((callee) => ({ callee, target })),
  );
  const callers = groupBy(calls, ({ callee }) => callee);
  const codeOf = new Map(subject.files.map((file) => [file.path, file.code]));

  const [files, functions] = [new Set<string>(), new Set<number>()];
  for (const file of edited) {
    const fresh = file.program.body.filter(
      (statement) => !('params' in statement) && !statements.has(statementFingerprint(statement)),
    );
    const names = new Set(fresh.flatMap((statement) => namesSetBy(statement, file.code)));
    const importers = importersOf(file.path, subject.files);
    const changed = units.flatMap(({ target, file: own, node, fingerprint }) => {
      if (target === undefined || !importers.has(own)) return [];
      const reads = () => wordsIn(codeOf.get(own)!, node).some((word) => names.has(word));
      return (own === file.path && !known.has(fingerprint)) || (names.size > 0 && reads()) ? target : [];
    });
    const reaching = changed.map((id) => callers.get(id)?.map(({ target }) => target) ?? [id]);
    for (const id of reaching.flat()) functions.add(id);
    // Where the way from an operation to the change is not known, any that can import it may lead there.
    const isTraced = (ids: number[]) => operations.some(({ fn }) => ids.includes(fn));
    if (changed.length === 0 ? fresh.length > 0 : !reaching.every(isTraced))
      for (const one of importers) files.add(one);
  }
  return { files: [...files], functions: [...functions] };
}

function filesBefore({ root, tsconfig }: Project, { files, textBefore }: Divergence): SourceFile[] {
  const tsconfigOf = createTsconfigs(root, tsconfig);
  return files.filter(isScript).flatMap((name) => {
    const [file, text] = [path.join(root, name), textBefore(name)];
    try {
      return text === undefined
        ? []
        : { ...compile(file, text, () => tsconfigOf(file).options), path: name, imports: new Map() };
    } catch (error) {
      if (error instanceof CompileError) return [];
      throw error;
    }
  });
}

/** The file, and those that import it by any way. */
function importersOf(file: string, all: readonly SourceFile[]): Set<string> {
  const found = new Set([file]);
  for (const one of found)
    for (const { path, imports } of all) if ([...imports.values()].includes(one)) found.add(path);
  return found;
}

const wordsIn = (code: string, { start, end }: AnyNode): string[] =>
  code.slice(start, end).match(/[\p{ID_Continue}$]+/gu) ?? [];

/** The variables and members that a top-level statement gives a value to, or calls a method of. */
function namesSetBy(statement: AnyNode, code: string): string[] {
  const partsOf = (node: AnyNode): readonly AnyNode[] => {
    if (node.type === 'ExportNamedDeclaration') return node.declaration ? partsOf(node.declaration) : [];
    if (node.type === 'ImportDeclaration') return node.specifiers.map(({ local }) => local);
    if (node.type === 'VariableDeclaration') return node.declarations.map(({ id }) => id);
    if (node.type === 'ClassDeclaration') return node.id ? [node.id] : [];
    if (node.type === 'ExpressionStatement') return partsOf(node.expression);
    if (node.type === 'AssignmentExpression') return [node.left];
    return node.type === 'CallExpression' && node.callee.type === 'MemberExpression' ? [node.callee.object] : [];
  };
  return partsOf(statement)
    .flatMap((part) => wordsIn(code, part))
    .filter((word) => !/^(module|exports|prototype)$/.test(word));
}
