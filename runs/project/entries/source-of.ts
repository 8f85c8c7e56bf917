import path from 'node:path';
import type { TsConfigResult } from 'get-tsconfig';
import { isFile, isInside, relativePath, TYPESCRIPT } from '../../../sandbox/paths.js';

const JAVASCRIPT = ['.js', '.jsx', '.mjs', '.cjs'];
const OUTPUT_FOLDER = /^(dist|distribution|build|out|lib|esm?|cjs|mjs|commonjs|umd|es\d+|module|node|main)$/;
const SOURCE_FOLDERS = ['src', 'source', 'lib', '.'];

/**
 * The source that `built` is compiled from, which need not have been built yet. `guesses` are further names for it,
 * without folder or extension, for a bundle that is not called after its source.
 */
export function sourceOf(
  root: string,
  built: string,
  tsconfig: TsConfigResult | undefined,
  guesses: readonly string[],
) {
  const stem = built.replace(/(\.(min|esm?|cjs|umd|modern|module|node))*\.[cm]?js$/, '');
  const names = relativePath(root, stem).split('/');
  const stems = [stem];
  const { outDir, rootDir } = tsconfig?.config.compilerOptions ?? {};
  const output = tsconfig && outDir && path.resolve(path.dirname(tsconfig.path), outDir);
  const under = (name: string) => SOURCE_FOLDERS.map((folder) => path.join(root, folder, name));
  const inOutput = output && isInside(output, stem);
  if (inOutput) {
    const name = path.relative(output, stem);
    stems.push(...(rootDir ? [path.resolve(path.dirname(tsconfig.path), rootDir, name)] : []), ...under(name));
  }
  const isOutput = inOutput || (names.length > 1 && OUTPUT_FOLDER.test(names[0]!));
  for (let skipped = 0; skipped < names.length; skipped++) {
    stems.push(...under(names.slice(skipped).join('/')));
    if (!OUTPUT_FOLDER.test(names[skipped]!)) break;
  }
  if (isOutput || !isFile(built)) stems.push(...guesses.flatMap(under));

  // JavaScript elsewhere is taken for the source only of a file that is plainly a build.
  const extensions = [TYPESCRIPT, !isFile(built) || inOutput || /^(dist|build)$/.test(names[0]!) ? JAVASCRIPT : []];
  return extensions
    .flatMap((kind) =>
      stems.flatMap((name) => [name, path.join(name, 'index')].flatMap((base) => kind.map((end) => base + end))),
    )
    .find((file) => isSource(file, stem));
}

/** Another format of the same build is not its source. */
function isSource(file: string, stem: string): boolean {
  return isFile(file) && (/\.[cm]?tsx?$/.test(file) || path.dirname(file) !== path.dirname(stem));
}
