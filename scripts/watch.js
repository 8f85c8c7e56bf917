// Runs tap with the given arguments, and again whenever a source file or a test changes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { watch } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { FOLDERS } from './sources.js';

let hasChanged = true;
for (const folder of [...FOLDERS, 'tests']) {
  watch(folder, { recursive: true }, () => {
    hasChanged = true;
  });
}
for (;;) {
  await sleep(200);
  if (!hasChanged) continue;
  hasChanged = false;
  const args = [process.env.npm_execpath, 'exec', '--', 'tap', ...process.argv.slice(2)];
  await once(spawn(process.execPath, args, { stdio: 'inherit' }), 'close');
}
