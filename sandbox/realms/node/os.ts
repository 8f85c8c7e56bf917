import path from 'node:path';
import type { Services } from '../../world/host.js';
import { requireReal } from '../bundles.js';
import { amended, denied, type Module } from '../surroundings.js';

const CPUS = 3;
const IDLE = { user: 0, nice: 0, sys: 0, idle: 1000, irq: 0 };

/** `node:os` without this machine's names, addresses and sizes, which must not reach a written test. */
export function anonymousOs(world: Services): Module {
  const homedir = path.resolve('/home/nobody');
  return amended(requireReal('node:os'), {
    homedir: () => homedir,
    hostname: () => 'sandbox.invalid',
    userInfo: () => ({ uid: 65534, gid: 65534, username: 'nobody', homedir, shell: null }),
    networkInterfaces: () => ({}),
    availableParallelism: () => CPUS,
    cpus: () => Array.from({ length: CPUS }, () => ({ model: 'virtual', speed: 1000, times: { ...IDLE } })),
    totalmem: () => 3 * 2 ** 30,
    freemem: () => 2 ** 30,
    loadavg: () => [0.5, 0.5, 0.5],
    uptime: () => world.elapsed() / 1000,
    setPriority: denied(world, 'os.setPriority'),
  });
}
