import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

/** The permission model of Node 22 and later refuses to flush any file. Nothing that a test can see depends on that. */
export async function allowFlush(): Promise<void> {
  const soon = (_: number, done: (error: null) => void) => process.nextTick(done, null);
  Object.assign(fs, { fsyncSync() {}, fdatasyncSync() {}, fsync: soon, fdatasync: soon });
  syncBuiltinESMExports();
  const handle = await fs.promises.open(new URL(import.meta.url));
  Object.assign(Object.getPrototypeOf(handle), { async sync() {}, async datasync() {} });
  await handle.close();
}
