import { isUtf8 } from 'node:buffer';
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { isVisible } from '../modules/visible.js';
import { isFolder } from '../paths.js';
import type { Visible } from '../protocol.js';
import type { Subject } from '../subject.js';

type Viewer = Pick<Subject, 'root' | 'secrets'>;

const LARGEST_FILE = 64 * 2 ** 20;

/** What the subject finds at an absolute path of the real file system. */
export function lookAt(subject: Viewer, place: string): Visible {
  try {
    const found = findAt(subject, place);
    if (found === false) return 'hidden';
    if (found !== true) return found;
    const stats = statSync(place);
    if (stats.isFile() && stats.size <= LARGEST_FILE) return { content: contentOf(subject, place).toString('base64') };
    if (!stats.isDirectory()) return null;
    const entries = readdirSync(place).flatMap((name) => {
      const entry = listedStats(subject, path.join(place, name));
      return entry ? [{ name, folder: entry.isDirectory() }] : [];
    });
    return { entries };
  } catch {
    // What we may not read is absent too.
    subject.secrets.noteAbsent(place);
    return null;
  }
}

/** Whether a place may be seen as it is, or else what stands in for it. */
function findAt({ root, secrets }: Viewer, place: string): boolean | Extract<Visible, object> {
  const visible = isVisible(root, place);
  try {
    const real = realpathSync.native(place);
    if (!secrets.isLocal(real)) return visible;
    if (!visible && !/\.(json|ya?ml)$/i.test(real)) return false;
    const content = Buffer.from(secrets.read(real)).toString('base64');
    return isFolder(real) ? { entries: [] } : { content };
  } catch {
    return visible;
  }
}

function contentOf({ secrets }: Viewer, place: string): Buffer {
  const bytes = readFileSync(place);
  if (!isUtf8(bytes)) return bytes;
  const real = realpathSync.native(place);
  const text = secrets.read(real);
  return secrets.isMasked(real) ? Buffer.from(text) : bytes;
}

/** A folder lists what it holds in a fresh clone. What it holds only here gets a stand-in, so tests do not list it either. */
function listedStats({ root, secrets }: Viewer, place: string) {
  try {
    if (!isVisible(root, place)) return undefined;
    const real = realpathSync.native(place);
    if (!secrets.isLocal(real)) return statSync(place);
    secrets.read(real);
    return undefined;
  } catch {
    return undefined;
  }
}
