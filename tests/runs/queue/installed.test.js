import { readFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { assertQueueInstalled } from '../../../runs/queue/installed.js';
import { writeTree } from '../../support/file-tree.js';

t.test('an install without the packages of the queue is told what to add', async (t) => {
  const manifest = path.join(writeTree(t, { 'package.json': readFileSync('package.json', 'utf8') }), 'package.json');
  t.throws(() => assertQueueInstalled(manifest), /Run: npm install --save-dev bullmq@\d+ ioredis@\d+$/);
  t.doesNotThrow(() => assertQueueInstalled());
});
