import path from 'node:path';
import picomatch from 'picomatch';
import type { Target } from '../../../engine/model/layout.js';
import type { SourceFile } from '../../../engine/model/source.js';
import { instrument } from '../../../sandbox/instrument/instrument.js';
import { createModuleCache } from '../../../sandbox/modules/module-cache.js';
import { relativePath } from '../../../sandbox/paths.js';
import type { Settings } from '../../config/settings.js';
import { sourceFiles } from '../../project/entries/source-modules.js';
import type { Prepared } from '../../search/prepared.js';

const BUILD = /^(dist|build|out)$/;

/** What coverage is counted over. The subject's own targets come first, and keep their ids. */
export interface AllSource {
  readonly files: readonly SourceFile[];
  readonly targets: readonly Target[];
  /** The files that do not parse, and so are in no count. */
  readonly unmeasured: readonly string[];
}

/** The subject, and for a whole package the source that no entry imports. */
export function allSourceOf({ project, subject }: Prepared, { only, omit }: Settings): AllSource {
  const { root, tsconfig, aliases } = project;
  const own = new Set(subject.files.map((file) => file.path));
  const topOf = (file: string) => /^[^/]+(?=\/)/.exec(file)?.[0];
  const folders = new Set([...own].flatMap((file) => topOf(file) ?? []).filter((folder) => !BUILD.test(folder)));
  // Beside a library's source lie its bundles and its other formats, which are the same code again.
  const isSource = (file: string) => !project.declared || folders.has(topOf(file) ?? '');
  const isOmitted = picomatch([...omit], { dot: true });
  const isWhole = project.whole && !project.tests.specifiers && only.length === 0;
  const others = (isWhole ? sourceFiles(root) : [])
    .filter((file) => path.dirname(file) !== project.tests.folder)
    .map((file) => relativePath(root, file))
    .filter((file) => isSource(file) && !own.has(file) && !isOmitted(file));
  const cache = createModuleCache(root, tsconfig, aliases, subject.secrets);
  const compiled = (file: string) => cache.module(path.join(root, file)).compiled;
  const files = others.flatMap((file) =>
    compiled(file) ? { ...compiled(file)!, path: file, imports: new Map() } : [],
  );
  return {
    files: [...subject.files, ...files],
    targets: [...subject.targets, ...instrument(files).targets],
    unmeasured: others.filter((file) => !compiled(file)),
  };
}
