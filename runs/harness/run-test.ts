import { createRequire } from 'node:module';
import { performance } from 'node:perf_hooks';
import { messageOf } from '../../engine/search/obstacles.js';
import { importFresh, type Modules } from './load.js';
import { type HarnessResult, SLOW_DRIVE_MS, SLOW_MS } from './protocol.js';

type Mock = typeof import('node:test').mock;
export type Test = (context: object) => Promise<void>;

// Taken now, as tests put a fake clock in their place.
const { setImmediate, setTimeout, clearTimeout } = globalThis;
const { eventLoopUtilization } = performance;
/** Turns of the event loop in which a test's last immediates and closing handles may end. Work on files takes as long as the disk does. */
const TURNS_OF_GRACE = 20;

let fault: HarnessResult['fault'];
let message: string | undefined;
let mock: Mock | undefined;

/** Blames the test that is running. */
export function blame(reason: NonNullable<HarnessResult['fault']>, error?: unknown): void {
  if (fault) return;
  fault = reason;
  message = error === undefined ? undefined : withPlace(error);
}

/** The error's first line, and the innermost file of the subject's in its stack. */
function withPlace(error: unknown): string {
  const frames =
    error instanceof Error ? String(error.stack).matchAll(/^ +at .*?([^\\/\s(]+\.[cm]?[jt]sx?:\d+):\d+\)?$/gm) : [];
  const [, place] =
    [...frames].find(([frame]) => !/node:|node_modules|[\\/]dist[\\/](runs|sandbox)[\\/]/.test(frame)) ?? [];
  return messageOf(error) + (place ? ` (${place})` : '');
}

/** Time in which this process worked or waited. What it lost to other processes is left out. */
function spentMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000 + eventLoopUtilization().idle;
}

const turn = () => new Promise((resolve) => setImmediate(resolve));
const countWork = (): number => process.getActiveResourcesInfo().length;

export async function runTest(compile: () => Test, modules: Modules, drives: boolean): Promise<HarnessResult> {
  const slowMs = drives ? SLOW_DRIVE_MS : SLOW_MS;
  fault = undefined;
  message = undefined;
  const failed: number[] = [];
  const cleanUps: (() => unknown)[] = [];
  const context = {
    failed: (index: number) => failed.push(index),
    after: (action: () => unknown) => cleanUps.push(action),
    resetModules: () => cleanUps.push(modules.reset()),
    importFresh,
    loadScript: modules.loadScript,
    get mock() {
      mock ??= createRequire(import.meta.url)('node:test').mock as Mock;
      return mock;
    },
  };
  const work = countWork();
  const start = spentMs();
  const attempt = async (action: () => unknown): Promise<void> => {
    try {
      await action();
    } catch (error) {
      blame(Object(error).code === 'ERR_TEST_REFUSED' ? 'denied' : 'threw', error);
    }
  };
  const ended = await endsInTime(3 * slowMs, async () => {
    await attempt(() => compile()(context));
    for (const action of cleanUps) await attempt(action);
  });
  if (!ended) return { failed, fault: 'hung' };
  mock?.reset();
  if (spentMs() - start > slowMs) blame('slow');
  if (process.exitCode) blame('denied', 'it sets process.exitCode');
  process.exitCode = 0;

  await turn();
  const ending = spentMs();
  for (let turns = 0; countWork() > work; turns++) {
    const isBusy =
      process.getActiveResourcesInfo().some((type) => type.includes('Req')) && spentMs() - ending < SLOW_MS;
    if (turns >= TURNS_OF_GRACE && !isBusy) return { failed, fault: 'pending' };
    await turn();
  }
  return { failed, fault, message };
}

/** Gives up at once if nothing is left that could settle the test. */
function endsInTime(limitMs: number, run: () => Promise<void>): Promise<boolean> {
  return new Promise((resolve) => {
    const end = (inTime: boolean): void => {
      clearTimeout(timer);
      process.off('beforeExit', giveUp);
      resolve(inTime);
    };
    const giveUp = (): void => end(false);
    const timer = setTimeout(giveUp, limitMs).unref();
    process.on('beforeExit', giveUp);
    run().then(() => end(true));
  });
}
