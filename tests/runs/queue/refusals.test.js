import { once } from 'node:events';
import path from 'node:path';
import { createServer } from 'node:tls';
import t from 'tap';
import { explore } from '../../../runs/index.js';
import { connect } from '../../../runs/queue/link.js';
import { writeTree } from '../../support/file-tree.js';
import { needing, postage, start, until } from '../../support/nightly.js';
import { freePort, startRedis } from '../../support/redis.js';

async function server(t, flags) {
  const redis = await startRedis('open-sesame', flags);
  t.teardown(redis.stop);
  return redis;
}

t.test('a Redis Cluster is refused', needing('redis-server'), async (t) => {
  const nodes = path.join(writeTree(t, {}), 'nodes.conf');
  const { url } = await server(t, [
    '--cluster-enabled',
    'yes',
    '--cluster-config-file',
    nodes,
    '--cluster-port',
    `${await freePort()}`,
  ]);
  await t.rejects(
    connect(url, () => {}),
    { name: 'InputError', message: /is a Redis Cluster/ },
  );
});

t.test('a run that no worker helps is no success', needing('redis-server'), async (t) => {
  const { url } = await server(t);
  const options = { cwd: postage(t), queue: url, coordinateOnly: true, jobs: 1, budget: '1s' };
  await t.rejects(explore(options), { name: 'InputError', message: /No sequence was searched.*no worker/ });
});

t.test('a worker whose commands are refused says so, and fails', needing('redis-server'), async (t) => {
  const { url } = await server(t);
  const { redis, close } = await connect(url, () => {});
  await redis.acl('SETUSER', 'default', '-@scripting');
  close();
  const run = start(t, postage(t), 'worker', '--queue', url, '--jobs', '1');
  await until(() => run.output.includes('Redis refused a command'));
  run.child.kill('SIGTERM');
  t.match(await run.ended, { status: 2, output: /No slice could be taken.*NOPERM/ });
});

t.test('rediss:// sends the name of the server', async (t) => {
  const names = [];
  const SNICallback = (name, done) => names.push(name) && done(new Error('no certificate'));
  const tls = createServer({ SNICallback }).listen(0, 'localhost');
  t.teardown(() => tls.close());
  await once(tls, 'listening');
  await t.rejects(connect(`rediss://localhost:${tls.address().port}`, () => {}));
  t.equal(names[0], 'localhost');
});
