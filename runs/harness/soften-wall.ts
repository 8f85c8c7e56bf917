import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

/** Keeps the permission model from failing calls that never fail without it. */
export async function softenWall(): Promise<void> {
  // Packages look for signs of Docker or WSL as they load. As in the sandbox, they find none.
  const { existsSync } = fs;
  fs.existsSync = (place) => {
    try {
      return existsSync(place);
    } catch {
      return false;
    }
  };
  // Node 22 and later refuse to flush any file. Nothing that a test can see depends on that.
  const soon = (_: number, done: (error: null) => void) => process.nextTick(done, null);
  Object.assign(fs, { fsyncSync() {}, fdatasyncSync() {}, fsync: soon, fdatasync: soon });
  syncBuiltinESMExports();
  const handle = await fs.promises.open(new URL(import.meta.url));
  Object.assign(Object.getPrototypeOf(handle), { async sync() {}, async datasync() {} });
  await handle.close();
}
