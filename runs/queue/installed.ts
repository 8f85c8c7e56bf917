import { createRequire } from 'node:module';
import path from 'node:path';
import { OUR_MANIFEST } from '../../sandbox/built.js';
import { manifestFields } from '../../sandbox/paths.js';
import { InputError } from '../input-error.js';

/** Only `--queue` needs our optional peers, so they are not installed with us. Call this before importing the queue. */
export function assertQueueInstalled(manifest = OUR_MANIFEST): void {
  const peers = Object.entries(Object(manifestFields(path.dirname(manifest)).peerDependencies));
  try {
    for (const [name] of peers) createRequire(manifest).resolve(name);
  } catch {
    const wanted = peers.map(([name, range]) => `${name}@${/\d+/.exec(String(range))}`).join(' ');
    throw new InputError('--queue needs packages that are not installed.', `Run: npm install --save-dev ${wanted}`);
  }
}
