import { realpathSync } from 'node:fs';
import { openSubject } from '../../sandbox/open-subject.js';
import { isInstalled } from '../../sandbox/paths.js';
import type { Subject } from '../../sandbox/subject.js';
import type { Settings } from '../config/settings.js';
import { InputError } from '../input-error.js';
import type { Controls } from '../progress.js';
import { packageAbove } from '../project/target.js';
import type { Measures, Scores, SuiteHealth } from '../report/scoreboard.js';
import { RUNS } from '../score/baseline.js';
import { scoresOf, sum } from '../score/formulas.js';
import type { Gaps } from '../score/gaps.js';
import { type Code, measureSuite } from '../score/measure.js';
import type { Scoring } from '../score/options.js';
import { findTestFiles } from '../score/test-files.js';
import { counted } from '../words.js';
import { chooseUnits, findProject, openField } from './compete/field.js';

export interface ScoreRequest extends Scoring {
  /** Test files, folders and globs. With none, the package's own tests. */
  readonly suite: readonly string[];
  /** The classes to score, each on its own. With none, the package is scored as one. */
  readonly classes: readonly string[];
  /** How long the suite took to generate. */
  readonly timeMs: number | undefined;
}

export interface ScoreResult extends Scores, Gaps {
  readonly package: string;
  readonly suite: SuiteHealth;
  /** Of one run of the suite. */
  readonly seconds: number;
  readonly parts: readonly ({ readonly name: string; readonly measures: Measures } & Scores)[];
  /** The classes that have no code of their own. */
  readonly unscored: readonly string[];
}

/** Measures a suite by running it, and gives it the scores of both competitions. */
export async function score(settings: Settings, request: ScoreRequest, controls: Controls): Promise<ScoreResult> {
  const project = await findProject(settings);
  const cwd = realpathSync.native(settings.cwd);
  const home = project.tests.specifiers && isInstalled(project.root) ? (packageAbove(cwd) ?? cwd) : project.root;
  const files = await findTestFiles(request.suite, cwd, home);
  const { subject, named } =
    request.classes.length > 0
      ? await classesOf(settings, request.classes)
      : wholeOf(project.name, await openSubject(project));
  const parts = named.filter(({ code }) => code.targets.length > 0);
  const note = (message: string) => controls.onProgress?.({ kind: 'note', message });

  note(`Running ${counted(files.length, 'test file')} ${RUNS} times, then with probes.`);
  const codes = parts.map(({ code }) => code);
  const { suite, measures, gaps, seconds } = await measureSuite(subject, files, codes, {
    ...settings,
    ...request,
    ...controls,
  });
  if (suite.tests > 0 && measures.every(({ statements }) => statements.covered === 0)) {
    note(
      `The suite ran none of the measured code, which starts at ${subject.entries[0]?.module}. If it imports a build, name that file as the target.`,
    );
  }
  // One suite serves all the classes, so each bears an even share of its time.
  const share = (ms: number) => ms / 1000 / parts.length;
  const timing = {
    generationSeconds: share(request.timeMs ?? 0),
    executionSeconds: share(seconds * 1000),
    budgetSeconds: settings.budget && share(settings.budget),
  };
  const scored = parts.map(({ name }, i) => ({
    name,
    measures: measures[i]!,
    ...scoresOf(measures[i]!, suite, timing),
  }));
  return {
    package: project.name,
    suite,
    ...gaps,
    seconds,
    parts: scored,
    unscored: named.filter((part) => !parts.includes(part)).map(({ name }) => name),
    score2015: sum(scored.map(({ score2015 }) => score2015)),
    score2016: sum(scored.map(({ score2016 }) => score2016)),
  };
}

interface Parts {
  readonly subject: Subject;
  readonly named: readonly { readonly name: string; readonly code: Code }[];
}

async function classesOf(settings: Settings, names: readonly string[]): Promise<Parts> {
  const field = await openField(settings, names);
  return { subject: field.subject, named: chooseUnits(field, names) };
}

function wholeOf(name: string, subject: Subject): Parts {
  if (subject.targets.length === 0) {
    throw new InputError(
      `${subject.entries[0]?.module ?? name} does not compile, or holds no code to measure.`,
      'Correct it, or name another file as the target.',
    );
  }
  return {
    subject,
    named: [{ name, code: { targets: [...subject.targets.keys()], mutants: [...subject.mutants().keys()] } }],
  };
}
