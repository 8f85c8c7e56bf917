// Preloaded into every process and thread of a contained run.
import { syncBuiltinESMExports } from 'node:module';
import { refuseEffects } from '../isolation/refusals.js';
import { isInside } from '../modules/paths.js';
import { containChildren } from './children.js';
import { LOOPBACK, watchServers } from './own-servers.js';
import { appendToLog, type Policy } from './policy.js';

/** From now on, refuses writes outside the policy's folders, programs other than Node, and others' servers. */
export function contain(policy: Policy): void {
  const { writable, allowServices, refusalLog, serverLog } = policy;
  const isOurs = (file: string) =>
    file === refusalLog || file === serverLog || writable.some((folder) => isInside(folder, file));
  refuseEffects({
    isWatching: () => true,
    allows({ kind, path, host = 'localhost', port }) {
      switch (kind) {
        case 'write':
          return path !== undefined && isOurs(path);
        case 'listen':
          return path === undefined || isOurs(path);
        case 'connect':
          if (allowServices) return true;
          if (path !== undefined) return isOurs(path) || isOwnServer(path);
          return LOOPBACK.test(host) && (port === undefined || isOwnServer(port));
        case 'process':
          return isStartingNode();
        case 'exit':
          return true;
      }
    },
    onRefused: ({ kind, what }) => appendToLog(refusalLog, { kind, what }),
  });
  const isOwnServer = watchServers(serverLog);
  const isStartingNode = containChildren(policy);
  syncBuiltinESMExports();
}
