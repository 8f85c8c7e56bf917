import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import os from 'node:os';

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((done) => probe.close(done));
  return port;
}

/** A Redis server on loopback that keeps nothing, so a restart loses all its data. */
export async function startRedis(password, more = []) {
  const port = await freePort();
  let server;
  const redis = {
    url: `redis://:${password}@127.0.0.1:${port}`,
    get pid() {
      return server.pid;
    },
    start() {
      const flags = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--requirepass', password];
      server = spawn('redis-server', [...flags, ...more], { cwd: os.tmpdir() });
      return new Promise((ready, failed) => {
        server.stdout.on('data', (data) => /Ready to accept/.test(data) && ready(redis));
        server.on('error', failed).on('exit', () => failed(new Error('redis-server ended')));
      });
    },
    stop: () => server.kill('SIGKILL') && once(server, 'exit'),
  };
  return redis.start();
}
