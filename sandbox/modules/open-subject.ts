import type { EntryModule } from '../../engine/model/entry.js';
import { instrument } from '../instrument/instrument.js';
import { createSecrets } from '../secrets/secrets.js';
import type { Subject } from '../subject.js';
import { crawl } from './crawl.js';
import { readText } from './paths.js';
import { createReach } from './reach.js';
import { createServer } from './serve.js';
import { createShelf, type Shelf } from './shelf.js';

export interface SubjectSpec {
  /** Absolute, with links resolved. */
  readonly root: string;
  readonly entries: readonly EntryModule[];
  readonly env: Readonly<Record<string, string>>;
  readonly setup: readonly string[];
  /** Absolute. */
  readonly tsconfig?: string;
  /** Import prefixes, and the absolute paths that they stand for. */
  readonly aliases: Readonly<Record<string, string>>;
}

/** Reads, compiles and instruments a package. A file that does not compile fails later, when it is loaded. */
export async function openSubject({ root, entries, env, setup, tsconfig, aliases }: SubjectSpec): Promise<Subject> {
  const tested = entries.filter(({ config }) => !config);
  const secrets = createSecrets(
    root,
    tested.map(({ module }) => module),
    [...entries.map(({ module }) => module), ...setup],
  );
  const shelf = createShelf(root, tsconfig, aliases, secrets);
  const asWritten = createShelf(root, tsconfig, aliases, { ...secrets, read: readText });
  const unmasked: Shelf = {
    ...shelf,
    module(file) {
      const module = shelf.module(file);
      return secrets.isMasked(file) ? asWritten.module(file) : module;
    },
  };
  const files = crawl(shelf, tested);
  const instrumented = instrument(files);
  const measured = new Set(files.map((file) => file.path));
  return {
    root,
    entries,
    env,
    setup,
    files,
    secrets,
    unmasked: {
      files: () => crawl(unmasked, tested),
      serve: createServer(unmasked, () => undefined).bind(null, 'plain'),
    },
    targets: instrumented.targets,
    reachesOutside: createReach(shelf, secrets.isLocal),
    mutants: () => instrumented.mutants(),
    serve: createServer(shelf, (name, build) => (measured.has(name) ? instrumented.code(name, build) : undefined)),
  };
}
