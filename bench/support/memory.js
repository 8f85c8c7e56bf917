import { readFileSync } from 'node:fs';
import { residentMemory } from '../../dist/modules/sandbox/supervisor/resident-memory.js';

/** The resident memory, in bytes, of a process and of each that descends from it. Linux only. */
export function memoryByProcess(pid = process.pid) {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    return [residentMemory(pid)(), ...children.flatMap((child) => memoryByProcess(child))];
  } catch (error) {
    // It has ended meanwhile.
    if (pid !== process.pid && ['ENOENT', 'ESRCH'].includes(error.code)) return [];
    throw error;
  }
}

/** That of this process and its descendants together. */
export function memoryInUse() {
  return memoryByProcess().reduce((sum, bytes) => sum + bytes);
}
