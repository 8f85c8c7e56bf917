import path from 'node:path';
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
import { narrowed, surveyOf } from '../search/scope.js';
import type { Started } from '../search/started.js';
import { fingerprintsOf, unitsOf } from './fingerprints.js';
import { changedStatements, importersOf, readerOf } from './top-level.js';

/** The run with only what has changed under test, if a ref is given. */
export async function narrowedToChanges(started: Started, ref: string | undefined): Promise<Started> {
  if (ref === undefined) return started;
  const scope = changedScope(started, ref, await surveyOf(started));
  if (scope.files.length + scope.functions.length === 0) throw new NothingChanged(ref);
  return narrowed(started, scope);
}

/** The functions that differ from those at the merge base with `ref`, and all that call them. */
export function changedScope(
  { prepared: { project, subject, facts }, opened }: Started,
  ref: string,
  operations: Survey['operations'],
): Scope {
  const divergence = divergenceFrom(project.root, ref);
  const isIgnored = createIgnored(project.root);
  // Git cannot say what has changed in a build.
  if (subject.files.some((file) => isIgnored(path.join(project.root, file.path))))
    return { files: subject.files.map((file) => file.path), functions: [] };

  const before = filesBefore(project, divergence);
  const known = new Set(fingerprintsOf({ files: before, targets: instrument(before).targets }));
  const units = unitsOf(subject);
  const edited = subject.files.filter((file) => divergence.files.includes(file.path));
  const knowledge = new Knowledge(facts, subject.targets);
  const calls = units.flatMap(({ target }) =>
    target === undefined
      ? []
      : knowledge.reachOf(target, Number.POSITIVE_INFINITY).map((callee) => ({ callee, target })),
  );
  const callers = groupBy(calls, ({ callee }) => callee);

  const unloaded = opened.failures.flatMap(({ module, chain }) => [module, ...chain]);
  const [files, functions] = [new Set(unloaded.filter((file) => divergence.files.includes(file))), new Set<number>()];
  for (const file of edited) {
    const fresh = changedStatements(file, known);
    const reads = readerOf(file, fresh, subject.files);
    const changed = units.flatMap((unit) =>
      (unit.file === file.path && !known.has(unit.fingerprint)) || reads(unit) ? (unit.target ?? []) : [],
    );
    const reaching = changed.map((id) => callers.get(id)?.map(({ target }) => target) ?? [id]);
    for (const id of reaching.flat()) functions.add(id);
    // Where the way from an operation to the change is not known, any that can import it may lead there.
    const isTraced = (ids: number[]) => operations.some(({ fn }) => ids.includes(fn));
    if (changed.length === 0 ? fresh.length > 0 : !reaching.every(isTraced))
      for (const importer of importersOf(file.path, subject.files)) files.add(importer.path);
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
