// Preloaded into every process and thread of a contained run.
import { syncBuiltinESMExports } from 'node:module';
import { type Attempt, refuseEffects } from '../isolation/refusals.js';
import { isInside } from '../paths.js';
import { containChildren } from './children.js';
import { hideEnvFiles } from './env-files.js';
import { LOOPBACK, watchServers } from './own-servers.js';
import { appendToLog, type Policy, REFUSED, readLog } from './policy.js';

/** From now on, refuses writes outside the policy's folders, programs other than Node, and others' servers. */
export function contain(policy: Policy): void {
  const { writable, allowServices, logs } = policy;
  const places = [...writable, ...Object.values(logs)];
  const isOurs = (file: string) => places.some((place) => isInside(place, file));

  function mayConnect({ what, path, host = '', port }: Attempt): boolean {
    // A mock may answer a request. If none does, its socket is asked about.
    if (allowServices || /^(fetch|request) /.test(what)) return true;
    if (path !== undefined) return isOurs(path) || isOwnServer(path);
    return LOOPBACK.test(host) && (port === undefined ? what.startsWith('lookup ') : isOwnServer(port));
  }

  function mayEnd({ what }: Attempt): boolean {
    const [, pid, signal] = /^process\.kill\(-?([^,)]*)(?:, (.*))?\)$/.exec(what) ?? [];
    return pid === undefined || signal === '0' || [process.pid, ...readLog(logs.processes)].includes(Number(pid));
  }

  const rules: Record<Attempt['kind'], (attempt: Attempt) => boolean> = {
    write: ({ path }) => path !== undefined && isOurs(path),
    listen: ({ path }) => path === undefined || path.includes('\\pipe\\') || isOurs(path),
    connect: mayConnect,
    // Runners need both threads and native addons.
    process: ({ what }) => /^(new Worker|dlopen )/.test(what) || isStartingNode(),
    exit: mayEnd,
  };
  refuseEffects({
    isWatching: () => true,
    allows: (attempt) => rules[attempt.kind](attempt),
    onRefused({ kind, what }) {
      appendToLog(logs.refusals, { kind, what });
      (process as NodeJS.EventEmitter).emit(REFUSED, kind);
    },
  });
  hideEnvFiles(isOurs);
  const isOwnServer = watchServers(logs.servers);
  const isStartingNode = containChildren(policy);
  syncBuiltinESMExports();
}
