import path from 'node:path';
import type { Settings } from '../../config/settings.js';
import { InputError } from '../../input-error.js';
import type { Controls } from '../../progress.js';
import { type CompetitionReport, REPORT_FORMAT } from '../../report/report.js';
import type { Contest, Entrant, Scoreboard, ScoreboardRow } from '../../report/scoreboard.js';
import { checkReportFolder, defaultReportDir, writeCompetitionReport, writeReport } from '../../report/write-report.js';
import { sum } from '../../score/formulas.js';
import type { Scoring } from '../../score/options.js';
import { assertWritable } from '../../suite/write.js';
import { counted, duration, percent } from '../../words.js';
import { forfeit, holdContest } from './contest.js';
import { type Field, findUnit, openField, unknownUnit } from './field.js';
import { standingOf, totalsOf } from './standings.js';
import type { Unit } from './units.js';
import { folderOf, reasonOf } from './write-unit.js';

export interface CompeteRequest extends Scoring {
  /** With none, every class and module. */
  readonly classes: readonly string[];
  readonly entrants: readonly Entrant[];
  readonly runs: number;
}

export interface CompeteResult {
  readonly report: CompetitionReport;
  /** Absolute: the folders above each class's own. */
  readonly out: string;
  readonly reportDir: string;
}

interface Competition {
  readonly field: Field;
  readonly settings: Settings & Omit<CompeteResult, 'report'>;
  readonly request: CompeteRequest;
  readonly controls: Controls;
}

/** Takes each class in turn, with each entrant and seed: writes its suite, scores it, and keeps the scoreboard. */
export async function compete(given: Settings, request: CompeteRequest, controls: Controls): Promise<CompeteResult> {
  const framework = given.framework ?? 'node';
  const field = await openField({ ...given, framework }, request.classes);
  const { project } = field;
  const reportDir = given.reportDir ?? path.join(defaultReportDir(project), 'competition');
  // Other runners do not look into node_modules.
  const out = given.out ?? (framework === 'node' ? path.join(reportDir, 'suites') : project.tests.folder);
  assertWritable(out);
  await checkReportFolder(reportDir);
  const competition = { field, settings: { ...given, framework, out, reportDir }, request, controls };

  const called = callUp(field, request.classes);
  const scored = called.filter((one) => typeof one === 'string' || one.code.targets.length > 0);
  const rows: ScoreboardRow[] = [];
  for (const [index, unit] of scored.entries()) {
    const own: ScoreboardRow[] = [];
    for (const entrant of request.entrants)
      own.push(await rowOf(competition, unit, entrant, `${index + 1}/${scored.length}`));
    // A class that was cut short could not be compared with the others.
    if (controls.signal?.aborted) break;
    rows.push(...own);
  }

  const unscored = called.flatMap((one) => (typeof one === 'string' || scored.includes(one) ? [] : one.name));
  const report: CompetitionReport = {
    formatVersion: REPORT_FORMAT,
    package: project.name,
    seed: given.seed,
    seconds: Math.round(performance.now() - given.startedAt) / 1000,
    sequences: { executed: sum(rows.flatMap(({ contests }) => contests.map(({ sequences }) => sequences))) },
    scoreboard: { ...scoreboardOf(rows, request), unscored, interrupted: controls.signal?.aborted ?? false },
  };
  await writeCompetitionReport(report, reportDir);
  return { report, out, reportDir };
}

/** The units that `names` stand for. A name that stands for none is kept, to score zero. */
function callUp(field: Field, names: readonly string[]): (Unit | string)[] {
  const called = names.length > 0 ? [...new Set(names.map((name) => findUnit(field, name) ?? name))] : [...field.units];
  if (called.some((one) => typeof one !== 'string')) return called;
  if (names[0] !== undefined) throw unknownUnit(field, names[0]);
  throw new InputError(
    `${field.project.name} exports no class or function of its own.`,
    'Name the package that defines them as the target.',
  );
}

async function rowOf(
  competition: Competition,
  unit: Unit | string,
  entrant: Entrant,
  place: string,
): Promise<ScoreboardRow> {
  const { field, settings, request, controls } = competition;
  const contests: Contest[] = [];
  for (let run = 0; run < request.runs && (run === 0 || !controls.signal?.aborted); run++) {
    const seed = (settings.seed + run) % 2 ** 32;
    const contest =
      typeof unit === 'string' || controls.signal?.aborted
        ? forfeit(field, undefined, seed, reasonOf(unknownUnit(field, String(unit))))
        : await contestOf(competition, unit, entrant, seed);
    contests.push(contest);
    if (controls.signal?.aborted) break;
    const { failure, measures, suite, seconds } = contest;
    const result =
      failure ??
      `${counted(suite.tests, 'test')} in ${duration(seconds)}, ${percent(measures.statements)} of statements`;
    const name = typeof unit === 'string' ? unit : unit.name;
    controls.onProgress?.({ kind: 'note', message: `[${place}] ${name} (${entrant.label}, seed ${seed}): ${result}` });
  }
  return rowFrom(typeof unit === 'string' ? { name: unit, file: '' } : unit, entrant, contests);
}

async function contestOf(
  { field, settings, request, controls }: Competition,
  unit: Unit,
  entrant: Entrant,
  seed: number,
): Promise<Contest> {
  const folders = [
    ...(request.entrants.length > 1 ? [entrant.label.replace(' ', '-')] : []),
    ...(request.runs > 1 ? [`seed-${seed}`] : []),
    folderOf(unit, field),
  ];
  const reportDir = path.join(settings.reportDir, 'classes', ...folders);
  const budget = entrant.budgetSeconds && entrant.budgetSeconds * 1000;
  const own = {
    ...settings,
    seed,
    strategy: entrant.strategy,
    budget,
    out: path.join(settings.out, ...folders),
    reportDir,
  };
  const { contest, report } = await holdContest(field, unit, own, request, controls);
  if (!report) return contest;

  const scoreboard = scoreboardOf([rowFrom(unit, entrant, [contest])], { ...request, entrants: [entrant], runs: 1 });
  const { root, files } = field.subject;
  const sources = new Map(files.map((file) => [file.path, file.text]));
  await writeReport({ ...report, scoreboard }, { folder: reportDir, root, sources });
  return { ...contest, page: ['classes', ...folders, 'index.html'].join('/') };
}

function rowFrom(
  { name, file }: Pick<Unit, 'name' | 'file'>,
  { label }: Entrant,
  contests: readonly Contest[],
): ScoreboardRow {
  return { name, file, entrant: label, standing: standingOf(contests.map((contest) => [contest])), contests };
}

function scoreboardOf(rows: readonly ScoreboardRow[], { entrants, runs, mutants }: CompeteRequest): Scoreboard {
  return { entrants, runs, withMutants: mutants !== 0, rows, totals: totalsOf(rows), unscored: [], interrupted: false };
}
