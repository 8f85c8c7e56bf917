import { Worker } from 'bullmq';
import t from 'tap';
import { z } from 'zod';
import { resolveSettings } from '../../../runs/config/resolve-settings.js';
import { explore } from '../../../runs/index.js';
import { connect } from '../../../runs/queue/link.js';
import { noticeSchema, pack, unpack } from '../../../runs/queue/messages.js';
import { KEYS, PREFIX, queueName } from '../../../runs/queue/names.js';
import { work } from '../../../runs/queue/worker.js';
import { edit, needing, postage, start, until } from '../../support/nightly.js';
import { startRedis } from '../../support/redis.js';

const PASSWORD = 'open-sesame';
t.setTimeout(230_000);
// Most of their time goes to waiting for locks and reconnections.
t.jobs = 3;

const QUICK = { jobs: 1, sandbox: 'process' };

async function server(t) {
  const redis = await startRedis(PASSWORD);
  t.teardown(redis.stop);
  return redis;
}

/** Starts a run that leaves its search to workers. `notes` grows with what it says. */
function coordinator(t, { url }, options) {
  const notes = [];
  const onProgress = ({ message }) => message && notes.push(message);
  return {
    notes,
    ended: explore({ cwd: postage(t), queue: url, coordinateOnly: true, ...QUICK, ...options, onProgress }),
  };
}

t.test("a killed worker's slice runs again, but not on another source", needing('redis-server'), async (t) => {
  const redis = await server(t);
  const { notes, ended } = coordinator(t, redis, { maxSequences: 2000 });
  const worker = () => start(t, postage(t), 'worker', '--queue', redis.url, '--jobs', '1', '--sandbox', 'process');
  const sees = (run, pattern) => until(() => pattern.test(run.output) || run.child.exitCode !== null);
  const doomed = worker();
  await sees(doomed, /Starting slice 0/);
  doomed.child.kill('SIGKILL');

  const other = postage(t);
  edit(other, '> 100', '> 200');
  const [told, leave] = [[], new AbortController()];
  const onProgress = ({ message }) => told.push(message) && /Refusing work for source/.test(message) && leave.abort();
  const settings = await resolveSettings({ cwd: other, ...QUICK });
  t.same(await work(redis.url, settings, { signal: leave.signal, onProgress }), { slices: 0, sequences: 0 });

  const survivor = worker();
  const { report } = (await ended).packages[0];
  survivor.child.kill('SIGTERM');
  const { status, output } = await survivor.ended;
  t.match({ status, output }, { status: 0, output: /Starting slice 0\.\s+Handed in \d+ sequences/ });
  t.match(output, 'Ran 2,000 sequences');
  t.equal(report.sequences.executed, 2000);
  t.match(report, { coverage: { branches: { covered: 2, total: 2 } }, findings: [{ operation: 'initial' }] });
  t.notMatch([notes, told, output].join(), PASSWORD);
});

t.test('a restart of Redis loses no slice, and a result counts once', needing('redis-server'), async (t) => {
  const redis = await server(t);
  const { notes, ended } = coordinator(t, redis, { maxSequences: 111 });
  const { redis: connection, close } = await connect(redis.url, () => {});
  const notice = async () => unpack(noticeSchema, await connection.get(KEYS.latest('postage')));
  await until(notice);

  // The first three slices are worth 1, 10 and 100 sequences, so the total shows that each has counted once.
  const seeds = [];
  const answer = async ({ id, data }) => {
    const number = Number(id.split('-').at(-1));
    const { run, slice } = unpack(z.object({ run: z.string(), slice: z.object({ seed: z.number() }) }), data);
    if (number === 1 && seeds.push(slice.seed) === 1) {
      await redis.stop();
      return redis.start().then(() => {});
    }
    const sequences = number < 3 ? 10 ** number : 0;
    const result = { id, finds: [], kills: [], findings: [], hazards: [], sequences, calls: 0 };
    const unfit = { ...result, sequences: 7, kills: [{ mutant: 1e6, atLoad: false, sequence: [], cost: 0 }] };
    await connection.rpush(KEYS.results(run), 'not a message', pack(unfit), pack(result), pack(result));
  };
  const worker = new Worker(queueName(await notice()), answer, { connection, prefix: PREFIX }).on('error', () => {});
  const { packages } = await ended;
  await worker.close();
  close();
  t.equal(packages[0].report.sequences.executed, 111);
  t.same(seeds, [seeds[0], seeds[0]], 'the slice that was under way comes again as it was');
  t.match(notes.join(), /Connected to .* again/);
  t.match(notes.join(), /not a valid result/);
});

t.test('a Redis that refuses or is away is named, and its password is not', needing('redis-server'), async (t) => {
  const redis = await startRedis(PASSWORD);
  const refusal = (url) => explore({ cwd: postage(t), queue: url }).catch(({ name, message }) => `${name} ${message}`);
  const refused = await refusal(redis.url.replace(PASSWORD, `${PASSWORD}-not`));
  await redis.stop();
  const unreachable = await refusal(redis.url);
  t.match(refused, /^InputError Cannot use Redis at redis:\/\/127.0.0.1:\d+: WRONGPASS/);
  t.match(unreachable, /^InputError Cannot use Redis.*ECONNREFUSED/);
  t.notMatch(refused + unreachable, PASSWORD);
});
