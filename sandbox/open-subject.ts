import type { EntryModule } from '../engine/model/entry.js';
import { instrument } from './instrument/instrument.js';
import type { DoubleRules, Replacement } from './module-protocol.js';
import { crawl } from './modules/crawl.js';
import { type Dom, domModule, pageOf } from './modules/dom.js';
import { createModuleCache, type ModuleCache } from './modules/module-cache.js';
import { createReach } from './modules/reach.js';
import { createServer } from './modules/serve.js';
import { readText, relativePath } from './paths.js';
import { createSecrets } from './secrets/secrets.js';
import type { Subject } from './subject.js';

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
  readonly dom?: Dom | undefined;
  readonly doubles?: DoubleRules | false | undefined;
}

/** Reads, compiles and instruments a package. A file that does not compile fails later, when it is loaded. */
export async function openSubject({
  root,
  entries,
  env,
  setup,
  tsconfig,
  aliases,
  dom,
  doubles,
}: SubjectSpec): Promise<Subject> {
  const tested = entries.filter(({ config }) => !config);
  const secrets = createSecrets(
    root,
    tested.map(({ module }) => module),
    [...entries.map(({ module }) => module), ...setup],
  );
  const page = dom && domModule(dom);
  const cache = createModuleCache(root, tsconfig, aliases, secrets, page);
  const asWritten = createModuleCache(root, tsconfig, aliases, { ...secrets, read: readText });
  const unmasked: ModuleCache = {
    ...cache,
    module(file) {
      const module = cache.module(file);
      return secrets.isMasked(file) ? asWritten.module(file) : module;
    },
  };
  const files = crawl(cache, tested);
  const instrumented = instrument(files);
  const measured = new Set(files.map((file) => file.path));
  const replacements = new Map<string, Replacement>();
  const note = (one: Replacement) => void replacements.set(`${one.module} ${one.how} ${one.member}`, one);
  return {
    root,
    entries,
    env,
    setup: page && pageOf(dom, files) ? [relativePath(root, page.file), ...setup] : setup,
    files,
    secrets,
    doubles: doubles === false ? undefined : (doubles ?? { replace: [], keep: [] }),
    replacements,
    unmasked: {
      files: () => crawl(unmasked, tested),
      serve: createServer(unmasked, () => undefined).bind(null, 'plain'),
    },
    targets: instrumented.targets,
    reachesOutside: createReach(cache, secrets.isLocal),
    mutants: () => instrumented.mutants(),
    serve: createServer(
      cache,
      (name, build) => (measured.has(name) ? instrumented.code(name, build) : undefined),
      note,
    ),
  };
}
