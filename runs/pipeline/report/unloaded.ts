import type { UncoveredBranch } from '../../report/report.js';
import type { Started } from '../../search/started.js';

/** The branches, with other advice for those of a module that never loaded: no input would reach them. */
export function withLoadAdvice(branches: readonly UncoveredBranch[], { prepared, opened }: Started): UncoveredBranch[] {
  const failed = new Set(opened.failures.map(({ module }) => module));
  const imports = new Map(prepared.subject.files.map((file) => [file.path, [...file.imports.values()]]));
  const loaded = new Set(prepared.project.entries.flatMap(({ module }) => (failed.has(module) ? [] : module)));
  for (const file of loaded) for (const other of imports.get(file) ?? []) if (!failed.has(other)) loaded.add(other);
  return branches.map(({ file, start, end, ...explained }) =>
    loaded.has(file) ? { file, start, end, ...explained } : { file, start, end, advice: 'Its module did not load.' },
  );
}
