import { existsSync } from 'node:fs';
import path from 'node:path';
import { exportsUsed } from '../../../engine/code/exports.js';
import { groupBy } from '../../../engine/group-by.js';
import { operationOf } from '../../changes/causes.js';
import { fileFingerprints } from '../../changes/fingerprints.js';
import { findMoves } from '../../changes/moved-exports.js';
import { surveyOf } from '../../search/scope.js';
import type { Started } from '../../search/started.js';
import type { SurveyedSuite } from '../../suite/read.js';

/**
 * The new path of each tested module that is gone: a module with no tests that has the same code, or else the same
 * exports or operations.
 */
export async function movedModules(started: Started, { files, turns }: SurveyedSuite): Promise<Map<string, string>> {
  const { project, subject } = started.prepared;
  const tests = files.flatMap(({ record }) => record.tests.map(({ test }) => test));
  const byModule = groupBy(
    tests.flatMap((test) =>
      [test.file, ...exportsUsed(test).map(({ of }) => of.module)].map((module) => ({ module, test })),
    ),
    ({ module }) => module,
  );
  const known = new Set([...byModule.keys(), ...turns.map(({ module }) => module)]);
  const gone = [...known].filter((module) => !existsSync(path.resolve(project.root, module)));
  const moves = new Map<string, string>();
  for (const module of gone) {
    const own = byModule.get(module)?.map(({ test }) => test) ?? [];
    const code = turns.find((turn) => turn.module === module)?.code[0];
    const twins = [...fileFingerprints(subject)].flatMap(([file, now]) =>
      now === code && !known.has(file) ? file : [],
    );
    const used = own.flatMap(exportsUsed).flatMap(({ of }) => (of.module === module ? of : []));
    const ids = new Set(own.map(operationOf));
    const places = async () =>
      used.length > 0
        ? (await findMoves(started.workers, own))
            .follow(used)
            .flatMap((of, at) => (`${of.path}` === `${used[at]!.path}` ? of.module : []))
        : (await surveyOf(started)).flatMap(({ id, file }) => (ids.has(id) ? file : []));
    const [to, ...rivals] =
      twins.length > 0 ? twins.slice(0, 1) : new Set((await places()).filter((file) => file !== module));
    if (to === undefined || rivals.length > 0 || known.has(to)) continue;
    moves.set(module, to);
    known.add(to);
  }
  return moves;
}
