import { type Calls, exportsUsed, mainNames } from '../../engine/code/exports.js';
import { type ExportPath, VALUE } from '../../engine/model/operation.js';
import type { TestCase } from '../../engine/model/test-case.js';
import { recheckTests } from '../search/recheck.js';
import type { WorkerPool } from '../search/worker-pool.js';
import { canonical, distinct } from '../stored/canonical.js';

export interface Moves {
  /** Gives `data` with each export that has moved named by its new place. */
  follow<T>(data: T): T;
  /** An export that `calls` name and that is nowhere to be found, if there is one. */
  goneFrom(calls: Calls): ExportPath | undefined;
}

/** Looks for the exports that `calls` name and the subject no longer has, in its other entry modules. */
export async function findMoves(workers: WorkerPool, calls: readonly Calls[]): Promise<Moves> {
  const used = distinct(
    calls.flatMap(exportsUsed).map(({ of }) => of),
    canonical,
  );
  const present = await existing(workers, used);
  const missing = used.filter((of) => !present.has(of));
  const names = mainNames(calls.map(({ sequence }) => sequence));
  const modules = workers.prepared.project.entries.map(({ module }) => module);
  const newcomers = modules.filter((module) => !used.some((of) => of.module === module));
  const moves = new Map<string, ExportPath>();
  for (const of of missing) {
    const name = names.get(of.module);
    const inner = of.path.slice(of.path[0] === 'default' ? 1 : 0);
    const isMain = inner.length === 0;
    const places = (among: readonly string[], path: ExportPath['path']) => among.map((module) => ({ module, path }));
    const ordered = [...newcomers, ...modules.filter((module) => !newcomers.includes(module))];
    // Every module has a main export, so that one is known by its name, or by being all that is new.
    const [found] = [
      ...(await existing(workers, places(ordered, of.path), isMain ? (name ?? '?') : undefined)),
      ...(name === undefined ? [] : await existing(workers, places(ordered, [name, ...inner]))),
      ...(isMain && newcomers.length === 1 ? await existing(workers, places(newcomers, of.path)) : []),
    ];
    if (found) moves.set(canonical(of), found);
  }
  const gone = new Set(missing.map(canonical).filter((key) => !moves.has(key)));
  return {
    follow: (data) => (moves.size === 0 ? data : (moved(data, moves) as typeof data)),
    goneFrom: (own) => exportsUsed(own).find(({ of }) => gone.has(canonical(of)))?.of,
  };
}

/** Those of `places` that hold something, or with `name`, a function that is called so. */
async function existing(workers: WorkerPool, places: readonly ExportPath[], name?: string): Promise<Set<ExportPath>> {
  const path = name === undefined ? [] : [{ kind: 'field', key: 'name' } as const];
  const probes = places.map(
    (of): TestCase => ({
      sequence: [{ operation: VALUE, args: [{ kind: 'export', of }] }],
      steps: [{ type: '', parameters: [] }],
      focus: 0,
      file: of.module,
      assertions: [{ observation: { root: 0, path }, expected: { kind: 'equal', value: name } }],
    }),
  );
  const failing = await recheckTests(workers, probes);
  // Without a name, a probe asserts that there is nothing.
  return new Set(places.filter((_, index) => failing.has(probes[index]!) === (name === undefined)));
}

function moved(data: unknown, moves: ReadonlyMap<string, ExportPath>): unknown {
  if (Array.isArray(data)) return data.map((item) => moved(item, moves));
  if (typeof data !== 'object' || data === null) return data;
  if ('module' in data && 'path' in data) return moves.get(canonical(data)) ?? data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, moved(value, moves)]));
}
