import { createInterface } from 'node:readline';
import { compete } from '../commands/compete/compete.js';
import { openField } from '../commands/compete/field.js';
import { classNames, entrantsOf, runCount } from '../commands/compete/request.js';
import { runtool } from '../commands/compete/runtool.js';
import { score } from '../commands/score.js';
import { resolveSettings } from '../config/resolve-settings.js';
import { InputError } from '../input-error.js';
import { REPORT_FORMAT } from '../report/report.js';
import { checkScoring, millisecondsOf, type ScoringFlags } from '../score/options.js';
import { scoreboardText, scoreText, unitsText } from './print-scores.js';
import { type ExitStatus, runCommand } from './run-command.js';
import { terminalOf } from './terminal.js';

/** The flags that `compete` and `score` have beyond those of `generate`, as typed. */
interface SharedFlags extends ScoringFlags {
  readonly class?: string[];
  readonly classes?: string;
  readonly json?: boolean;
}

export interface CompeteFlags extends SharedFlags {
  readonly strategy?: string[];
  readonly budget?: string[];
  readonly runs?: string;
  readonly list?: boolean;
}

export interface ScoreFlags extends SharedFlags {
  readonly suite?: string[];
  readonly time?: string;
}

const terminal = () => terminalOf(process.stdout);
const asJson = (data: unknown) => `${JSON.stringify(data, null, 2)}\n`;

function print(text: string): ExitStatus {
  process.stdout.write(text);
  return 0;
}

function split<Flags extends SharedFlags>({
  class: named = [],
  classes,
  json,
  mutants,
  faulty,
  timeout,
  allowServices,
  ...rest
}: Flags) {
  const request = (cwd: string) => ({
    ...checkScoring({ mutants, faulty, timeout, allowServices }, cwd),
    classes: classNames(named, classes, cwd),
  });
  return { request, json, rest };
}

export function competeAction(target: string | undefined, flags: CompeteFlags): Promise<void> {
  const { request, json, rest } = split(flags);
  const { strategy = [], budget = [], runs, list, ...common } = rest;
  return runCommand(
    common,
    async ({ signal, onProgress, ...options }) => {
      const settings = await resolveSettings({ ...options, target });
      const asked = {
        ...request(settings.cwd),
        entrants: entrantsOf(strategy, budget, settings),
        runs: runCount(runs),
      };
      if (list) {
        const { units } = await openField(settings, asked.classes);
        const listed = units.map(({ name, kind, file }) => ({ name, kind, file }));
        return json ? asJson(listed) : unitsText(listed, terminal());
      }
      const result = await compete(settings, asked, { signal, onProgress });
      return json ? asJson(result.report) : scoreboardText(result, terminal(), settings.cwd);
    },
    print,
  );
}

export function scoreAction(target: string | undefined, flags: ScoreFlags): Promise<void> {
  const { request, json, rest } = split(flags);
  const { suite = [], time, ...common } = rest;
  return runCommand(
    common,
    async ({ signal, onProgress, ...options }) => {
      const settings = await resolveSettings({ ...options, target });
      const asked = { ...request(settings.cwd), suite, timeMs: millisecondsOf(time, '--time') };
      const result = await score(settings, asked, { signal, onProgress }).catch((error) => {
        if (!signal?.aborted) throw error;
        throw new InputError('Interrupted before the suite was measured.', 'A smaller --mutants takes less time.');
      });
      return json ? asJson({ formatVersion: REPORT_FORMAT, ...result }) : scoreText(result, terminal());
    },
    print,
  );
}

export function runtoolAction(flags: Record<string, unknown>): Promise<void> {
  const { stdout, stderr, stdin } = process;
  const write = stdout.write.bind(stdout);
  // Whatever else is printed, by the package's config for one, must not reach the harness.
  stdout.write = stderr.write.bind(stderr);
  const harness = {
    lines: createInterface(stdin)[Symbol.asyncIterator](),
    say: (line: string) => void write(`${line}\n`),
  };
  return runCommand(
    flags,
    async ({ signal, onProgress, ...options }) => {
      await runtool(harness, options, { signal, onProgress });
      await new Promise((flushed) => write('', flushed));
    },
    () => 0,
  );
}
