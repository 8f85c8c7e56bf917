import path from 'node:path';
import { getTsconfig } from 'get-tsconfig';
import { declaredFormat } from '../../sandbox/compile/format.js';
import { isEnvFile } from '../../sandbox/contained/env-files.js';
import { traceCalls } from '../../sandbox/instrument/trace-calls.js';
import { isInside, manifestFields, readText } from '../../sandbox/paths.js';
import { sourceOf } from '../project/entries/source-of.js';
import { markTests } from '../score/mark-tests.js';
import type { SuiteCopy } from '../score/suite-copy.js';
import type { ProjectFiles } from './project-files.js';

/** Makes the copy fit for watching: no secret in it, its tests marked, and its subject instrumented. */
export async function layOut(suiteCopy: SuiteCopy, { masked, withHooks }: ProjectFiles): Promise<void> {
  const { copy, subject, files } = suiteCopy;
  for (const [file, text] of masked) if (!isEnvFile(file)) copy.write(file, text);
  for (const file of new Set([...files.map((own) => own.path), ...withHooks]))
    copy.write(file, markTests(file, masked.get(file) ?? readText(file)));
  suiteCopy.instrument(subject.files, traceCalls);
  await rebuild(suiteCopy);
}

/** Tests may import the build that package.json names. Each such file becomes a bundle of its instrumented source. */
async function rebuild({ copy, subject }: SuiteCopy): Promise<void> {
  const { root } = subject;
  const { main, module, exports } = manifestFields(root);
  const named = JSON.stringify([main, module, exports]).match(/(?<=")[^"*]+\.[cm]?js(?=")/g) ?? [];
  const entries = subject.entries.map((entry) => path.join(root, entry.module));
  const measured = subject.files.map((file) => path.join(root, file.path));
  const guesses = entries.slice(0, 1).map((entry) => path.parse(entry).name);
  for (const built of new Set(named.map((name) => path.join(root, name)))) {
    if (measured.includes(built) || !isInside(root, built)) continue;
    const source = sourceOf(root, built, getTsconfig(root) ?? undefined, guesses);
    if (!source || !entries.includes(source)) continue;
    const isModule = declaredFormat(built) === 'module' || built === path.join(root, String(module));
    const { build } = await import('esbuild');
    const bundled = await build({
      entryPoints: [copy.of(source)],
      format: isModule ? 'esm' : 'cjs',
      bundle: true,
      write: false,
      platform: 'node',
      packages: 'external',
      logLevel: 'silent',
      // What cannot be bundled stays as it was built, and its tests then cover nothing.
    }).catch(() => undefined);
    if (bundled) copy.write(built, bundled.outputFiles[0]!.text);
  }
}
