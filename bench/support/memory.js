import { subscribe } from 'node:diagnostics_channel';
import { residentMemory } from '../../dist/modules/sandbox/supervisor/resident-memory.js';

const children = [];
subscribe('child_process', ({ process: child }) => children.push({ child }));

/** The resident memory of this process and its living children, in bytes. */
export function memoryInUse() {
  let bytes = process.memoryUsage.rss();
  for (const one of children) {
    const { pid, exitCode, signalCode } = one.child;
    if (pid === undefined || exitCode !== null || signalCode !== null) continue;
    one.read ??= residentMemory(pid);
    bytes += one.read();
  }
  return bytes;
}
