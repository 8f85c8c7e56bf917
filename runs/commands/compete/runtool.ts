import path from 'node:path';
import type { RunOptions } from '../../config/options.js';
import { resolveSettings } from '../../config/resolve-settings.js';
import type { Settings } from '../../config/settings.js';
import { InputError } from '../../input-error.js';
import type { Controls } from '../../progress.js';
import { testCount } from '../../report/figures.js';
import { clipped } from '../../visible.js';
import { counted } from '../../words.js';
import { chooseUnits, type Field, openField, widened } from './field.js';
import { folderOf, reasonOf, writeUnit } from './write-unit.js';

/** Shares of a class's budget: what the generator is told that it has, and when the harness is answered regardless. */
const WORK = 0.9;
const LAST_MOMENT = 0.98;
const LEAST_MARGIN_MS = 300;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The harness's side of the protocol. */
export interface Harness {
  readonly lines: AsyncIterator<string>;
  say(line: string): void;
}

interface Benchmark {
  readonly settings: Settings;
  field: Field;
}

/** Speaks the protocol of the SBST tool competition. A class that fails is logged, and still answered. */
export async function runtool(harness: Harness, options: RunOptions, controls: Controls): Promise<void> {
  const note = (message: string) => controls.onProgress?.({ kind: 'note', message });
  const next = lineReader(harness.lines, controls.signal);
  const expect = async (what: string, form = /./) => {
    const line = await next(what);
    if (form.test(line)) return line;
    throw protocolError(`Expected ${what}, but read "${clipped(line, 80)}".`);
  };

  await expect('BENCHMARK', /^BENCHMARK$/);
  const target = await expect('the source folder');
  await next('the build folder');
  for (let entries = Number(await expect('the number of class-path entries', /^\d+$/)); entries > 0; entries--) {
    await next('a class-path entry');
  }
  const classes = Number(await expect('the number of classes', /^\d+$/));
  const settings = await resolveSettings({ framework: 'node', ...options, target });
  const benchmark = { settings, field: await openField(settings) };
  harness.say('READY');

  const underWay: Promise<void>[] = [];
  let budget = settings.budget;
  for (let served = 0; served < classes && !controls.signal?.aborted; served++) {
    let name = await expect('a budget or a class');
    for (; /^\d+(\.\d+)?$/.test(name); name = await expect('a class')) budget = Number(name) * 1000;
    if (budget === undefined)
      throw protocolError(`Expected a budget in seconds before the class "${clipped(name, 80)}".`);

    const lastMoment = AbortSignal.timeout(Math.min(LONGEST_TIMER_MS, Math.floor(budget * LAST_MOMENT)));
    const signal = AbortSignal.any([lastMoment, ...(controls.signal ? [controls.signal] : [])]);
    const work = serve(benchmark, name, budget, { ...controls, signal }).then(note, (error) =>
      note(`${name}: ${reasonOf(error)}`),
    );
    underWay.push(work);
    await Promise.race([work, new Promise((due) => lastMoment.addEventListener('abort', due))]);
    harness.say('READY');
  }
  await Promise.all(underWay);
}

async function serve(benchmark: Benchmark, name: string, budget: number, controls: Controls): Promise<string> {
  const startedAt = performance.now();
  const { settings } = benchmark;
  const field = await widened(benchmark.field, [name], settings);
  benchmark.field = field;
  const unit = chooseUnits(field, [name])[0]!;
  const [out, reportDir] = ['testcases', 'data'].map((kind) =>
    path.join(settings.cwd, 'temp', kind, folderOf(unit, field)),
  ) as [string, string];
  const allowed = Math.max(budget / 2, Math.min(budget * WORK, budget - LEAST_MARGIN_MS));
  const { report } = await writeUnit(
    field,
    unit,
    { ...settings, startedAt, budget: allowed, out, reportDir },
    controls,
  );
  return `${name}: ${counted(testCount(report), 'test')} in ${path.relative(settings.cwd, out)}`;
}

function lineReader(lines: AsyncIterator<string>, signal: AbortSignal | undefined): (what: string) => Promise<string> {
  const interrupted = new Promise<undefined>((stop) => signal?.addEventListener('abort', () => stop(undefined)));
  return async (what) => {
    const read = await Promise.race([lines.next(), interrupted]);
    if (!read || read.done) throw protocolError(`The input ended before ${what}.`);
    return read.value.trim();
  };
}

function protocolError(cause: string): InputError {
  return new InputError(cause, '`fossick runtool --help` gives the protocol.');
}
