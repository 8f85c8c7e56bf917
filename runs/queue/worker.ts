import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, UnrecoverableError, Worker } from 'bullmq';
import type { Settings } from '../config/settings.js';
import { InputError } from '../input-error.js';
import { startRun } from '../pipeline/1-prepare.js';
import { searchSlice } from '../pipeline/slices/slice.js';
import type { Controls } from '../progress.js';
import { onePackage } from '../project/one-package.js';
import type { Started } from '../search/started.js';
import { counted, duration } from '../words.js';
import { corpusFor } from './exchange.js';
import { atMost, connect, type Link } from './link.js';
import { noticeSchema, type Order, pack, schemasFor, unpack } from './messages.js';
import { agree, KEYS, PREFIX, queueName, type Versions, versionsOf } from './names.js';

/**
 * The search runs in child processes, so the lock is renewed on time and can be short. A slice that is wrongly taken
 * for stalled only runs twice.
 */
const STALLING = { lockDuration: 6000, stalledInterval: 2000, maxStalledCount: 3 };
const WATCH_MS = 250;
const LEAVING_MS = 5000;
/** Results that nobody collects do not stay for ever. */
const RESULT_LIFE_MS = 3_600_000;

export interface Shift {
  slices: number;
  sequences: number;
}

interface Post {
  readonly link: Link;
  readonly started: Started;
  readonly versions: Versions;
  readonly note: (message: string) => void;
  readonly isLeaving: () => boolean;
}

/** Does slices for any coordinator with the same source, until the signal or the end of the budget. */
export async function work(url: string, settings: Settings, controls: Controls): Promise<Shift> {
  const note = (message: string) => controls.onProgress?.({ kind: 'note', message });
  const project = await onePackage(settings);
  const link = await connect(url, note);
  try {
    const started = await startRun(project, settings);
    await started.workers.stop();
    const end = settings.startedAt + (settings.budget ?? Number.POSITIVE_INFINITY);
    const isLeaving = () => controls.signal?.aborted === true || performance.now() >= end;
    return await serve({ link, started, versions: versionsOf(started.prepared), note, isLeaving });
  } finally {
    link.close();
  }
}

async function serve(post: Post): Promise<Shift> {
  const { link, started, versions, note, isLeaving } = post;
  const { project, subject } = started.prepared;
  const schemas = schemasFor(subject);
  const shift = { slices: 0, sequences: 0 };
  const take = async ({ id, data }: Job<unknown>) => {
    const order = unpack(schemas.order, data);
    if (!order || !agree(order, versions)) throw new UnrecoverableError('it is not a valid order for this source');
    const sequences = await fulfil(post, id!, order);
    if (sequences === undefined) return;
    shift.slices++;
    shift.sequences += sequences;
  };
  const worker = new Worker(queueName(versions), take, { connection: link.redis, prefix: PREFIX, ...STALLING });
  worker.on('failed', (_, error) => note(`A slice failed: ${link.describe(error)}`));
  // Any other error is a break, which the link tells of, or a lock that was lost with one.
  const refusals = new Set<string>();
  worker.on('error', (error) => {
    if (error.name !== 'ReplyError' || refusals.has(link.describe(error))) return;
    refusals.add(link.describe(error));
    note(`Redis refused a command: ${link.describe(error)}`);
  });
  note(`Waiting at ${link.address} for slices of ${project.name} (${describe(versions)}).`);

  const refused = new Set<string>();
  for (let turn = 0; !isLeaving(); turn++) {
    if (turn % 10 === 0 && link.redis.status === 'ready') void refuseOthers(post, refused).catch(() => {});
    await sleep(100);
  }
  await atMost(LEAVING_MS, worker.close());
  const [refusal] = refusals;
  if (refusal === undefined || shift.slices > 0) return shift;
  throw new InputError(
    `No slice could be taken from ${link.address}: ${refusal}`,
    'Give --queue a Redis on which this user may write and run scripts.',
  );
}

/** Returns how many sequences it ran; undefined for the order of a coordinator that has ended. */
async function fulfil({ link, started, note, isLeaving }: Post, id: string, order: Order) {
  const noticeOf = async () => unpack(noticeSchema, await link.redis.get(KEYS.notice(order.run)));
  if ((await noticeOf())?.isOver !== false) return undefined;
  const stop = new AbortController();
  // A notice that is missing later may have been lost with Redis's data, so only one that says so ends the slice.
  const watch = setInterval(async () => {
    const notice = link.redis.status === 'ready' && !isLeaving() ? await noticeOf().catch(() => undefined) : undefined;
    if (isLeaving() || notice?.isOver) stop.abort();
  }, WATCH_MS);

  const began = performance.now();
  const { prepared } = started;
  const { corpus, gains } = corpusFor(started, order);
  const ordered = { ...started, prepared: { ...prepared, setup: { ...prepared.setup, ...order.setup } } };
  note(`Starting slice ${id.split('-').at(-1)}.`);
  try {
    await searchSlice(ordered, corpus, order.slice, { signal: stop.signal });
  } finally {
    clearInterval(watch);
  }
  const result = { id, ...gains() };
  const key = KEYS.results(order.run);
  await Promise.all([link.redis.rpush(key, pack(result)), link.redis.pexpire(key, RESULT_LIFE_MS)]);
  note(`Handed in ${counted(result.sequences, 'sequence')} after ${duration((performance.now() - began) / 1000)}.`);
  return result.sequences;
}

async function refuseOthers({ link, started, versions, note }: Post, refused: Set<string>): Promise<void> {
  const notice = unpack(noticeSchema, await link.redis.get(KEYS.latest(started.prepared.project.name)));
  if (!notice || notice.isOver || agree(notice, versions) || refused.has(notice.run)) return;
  refused.add(notice.run);
  const remedy =
    notice.fossick === versions.fossick
      ? 'Check out the same commit, and name the same target'
      : 'Install the same release';
  note(`Refusing work for ${describe(notice)}: this worker has ${describe(versions)}. ${remedy}.`);
}

function describe({ fossick, source }: Versions): string {
  return `source ${source}, fossick ${fossick}`;
}
