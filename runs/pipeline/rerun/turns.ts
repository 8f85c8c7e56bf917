import type { Survey } from '../../../engine/worker/tasks.js';
import { readText } from '../../../sandbox/paths.js';
import type { Subject } from '../../../sandbox/subject.js';
import { fileFingerprints } from '../../changes/fingerprints.js';
import type { Settings } from '../../config/settings.js';
import type { OwnTests } from '../../search/own-tests.js';
import { USUAL_BUDGET_MS } from '../../search/schedule.js';
import { canonical } from '../../stored/canonical.js';
import type { Turn } from '../../suite/manifest.js';
import { hash } from '../../suite/source/syntax.js';
import type { TakenTurn } from '../../suite/write/plan.js';

/** What a run asks for, in the terms in which turns are recorded. */
export interface Request {
  readonly subject: Subject;
  readonly settings: Settings;
  readonly own?: OwnTests | undefined;
  readonly operations: Survey['operations'];
  /** For `--changed`: the function targets that are under test. */
  readonly functions?: readonly number[] | undefined;
}

/** Whether a module's turn has done all that the run asks for, on the code as it is now. */
export function isEnough(turn: Turn, request: Request): boolean {
  const fingerprints = fileFingerprints(request.subject);
  const present = new Set(fingerprints.values());
  const asked = termsOf(turn.module, request);
  return (
    turn.code[0] === fingerprints.get(turn.module) &&
    turn.code.every((code) => present.has(code)) &&
    turn.seed === asked.seed &&
    turn.settings === asked.settings &&
    (turn.part === undefined || turn.part === asked.part) &&
    turn.effort >= asked.effort &&
    turn.operations >= asked.operations &&
    // Unless some of the project's own tests gave no result, less covered by them means that some have gone.
    ((turn.covered ?? 0) <= (asked.covered ?? 0) || Boolean(request.own?.tally.passedOver.length))
  );
}

/** The turn that the run gives `module`. `owners` are all the files that hold operations. */
export function turnOf(module: string, request: Request, owners: ReadonlySet<string>): TakenTurn {
  const imports = new Map(request.subject.files.map((file) => [file.path, file.imports]));
  const files = new Set([module]);
  for (const file of files)
    for (const imported of imports.get(file)?.values() ?? []) if (!owners.has(imported)) files.add(imported);
  const code = [...files].map((file) => fileFingerprints(request.subject).get(file) ?? '');
  return { module, code, ...termsOf(module, request) };
}

function termsOf(module: string, { subject, settings, own, operations, functions }: Request) {
  const { seed, budget, maxSequences, strategy, disable, samples, env, only, omit, configFile } = settings;
  const factories = settings.hasFactories ? readText(configFile!).replace(/\s+/g, '') : undefined;
  const alone = settings.standalone || settings.ignoreTests || undefined;
  const changed = functions
    ?.map((id) => subject.targets[id]!)
    .flatMap(({ file, name }) => (file === module ? `${name}` : []));
  return {
    seed,
    effort: Math.min(budget ?? maxSequences ?? USUAL_BUDGET_MS, maxSequences ?? Number.POSITIVE_INFINITY),
    operations: operations.filter(({ file }) => file === module).length,
    covered: [...(own?.covered ?? [])].filter((id) => subject.targets[id]!.file === module).length || undefined,
    settings: hash(canonical({ strategy, disable, samples, env, factories, alone, doubles: settings.doubles })),
    part: changed || only.length + omit.length > 0 ? hash(canonical([only, omit, changed?.sort()])) : undefined,
  };
}
