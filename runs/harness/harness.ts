import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { DRIVES } from '../../engine/print/drives.js';
import type { Word } from '../../sandbox/protocol.js';
import type { Subject } from '../../sandbox/subject.js';
import { type Launch, spawnChild } from '../../sandbox/supervisor/child-process.js';
import { cleanEnvironment, type Region } from '../../sandbox/supervisor/wall.js';
import { complaintIn } from '../runners/file-result.js';
import { launchOf } from './launch.js';
import { type HarnessInput, type HarnessResult, isFatal, SLOW_DRIVE_MS, SLOW_MS } from './protocol.js';

/** All that may differ between one run of a suite and the next. */
export interface Circumstances {
  readonly region: Region;
  readonly backwards: boolean;
  readonly clockShiftMs: number;
  readonly luck?: HarnessInput['luck'];
  /** Run from another working folder than the package's. */
  readonly elsewhere: boolean;
}

export interface HarnessJob extends Omit<HarnessInput, 'root' | 'cwd' | 'clockShiftMs' | 'luck'> {
  /** As `performance.now()` counts. */
  readonly deadline: number;
}

/** A child that says nothing for as long as this many slow tests take is in a loop. */
const SILENCE = 5;
const LOADING_MS = 20_000;
/** However late a process has loaded the subject, its tests get this long: being late is better than having none. */
const GRACE_MS = 1500;

/** Runs the tests in a new process, and the rest in another after one that hangs. A test that got no turn has no verdict. */
export async function runInHarness(
  subject: Subject,
  job: HarnessJob,
  circumstances: Circumstances,
): Promise<(HarnessResult | undefined)[]> {
  const { region, backwards, clockShiftMs, luck, elsewhere } = circumstances;
  const tests = backwards ? job.tests.toReversed() : job.tests;
  // Each written file imports its own choice of entries, so no test may depend on which loads first.
  const entries = backwards ? job.entries.toReversed() : job.entries;
  const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'fossick-input-')));
  const places = { TMPDIR: scratch, TMP: scratch, TEMP: scratch, HOME: scratch, USERPROFILE: scratch };
  const env = cleanEnvironment(places, region);
  const common = {
    ...job,
    entries,
    root: subject.root,
    cwd: elsewhere ? scratch : subject.root,
    clockShiftMs,
    luck,
  };
  const verdicts: HarnessResult[] = [];
  try {
    while (verdicts.length < tests.length && (verdicts.length === 0 || performance.now() < job.deadline)) {
      const more = await supervise(
        launchOf(subject.root, scratch, env),
        subject,
        { ...common, tests: tests.slice(verdicts.length) },
        job.deadline,
      );
      if (more.length === 0) break;
      verdicts.push(...more);
    }
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
  return job.tests.map((_, index) => verdicts[backwards ? tests.length - 1 - index : index]);
}

/** The verdicts that one process gives, once it is gone. */
function supervise(launch: Launch, subject: Subject, input: HarnessInput, planned: number): Promise<HarnessResult[]> {
  return new Promise((resolve, reject) => {
    const verdicts: HarnessResult[] = [];
    let deadline = Math.max(planned, performance.now() + LOADING_MS);
    const silenceMs = SILENCE * (input.tests.some((code) => code.includes(DRIVES)) ? SLOW_DRIVE_MS : SLOW_MS);
    let running = false;
    let done = false;
    let timer: NodeJS.Timeout | undefined;

    const child = spawnChild(launch, {
      hear(word, payload) {
        if (done) return;
        try {
          done = hear(word, payload);
        } catch (error) {
          done = true;
          reject(error);
        }
        if (done) child.kill();
      },
      ended(status, stderr) {
        clearTimeout(timer);
        const died = { failed: [], fault: 'died', message: stderr.trim() ? complaintIn(stderr) : status } as const;
        // A process that cannot even start fails every test.
        resolve(done ? verdicts : running ? [...verdicts, died] : stderr.trim() ? input.tests.map(() => died) : []);
      },
    });

    function watch(): void {
      clearTimeout(timer);
      const limit = Math.min(deadline - performance.now(), running ? silenceMs : LOADING_MS);
      // If this process was the busy one, the child's lines are waiting, and are heard before an immediate runs.
      const own = setTimeout(() => setImmediate(() => own === timer && child.kill()), Math.max(0, limit));
      timer = own;
    }

    /** Returns whether the child has done its part. */
    function hear(word: Word, payload: string): boolean {
      if (word === 'module') child.send(subject.unmasked.serve(JSON.parse(payload)));
      if (word === 'value') verdicts.push(JSON.parse(payload));
      if (word === 'value' && (isFatal(verdicts.at(-1)!) || verdicts.length === input.tests.length)) return true;
      if (performance.now() > deadline) return true;
      if (word === 'ready') deadline = Math.max(planned, performance.now() + GRACE_MS);
      running ||= word === 'ready';
      watch();
      return false;
    }

    child.send(input);
    watch();
  });
}
