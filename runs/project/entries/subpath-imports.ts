import path from 'node:path';
import type { TsConfigResult } from 'get-tsconfig';
import { isFolder } from '../../../sandbox/paths.js';
import { isRecord, type Manifest, recordOf } from '../../package-json.js';
import { scriptsIn } from '../../runners/collects.js';
import { sourceOf } from './source-of.js';

function targetOf(field: unknown): string | undefined {
  if (!isRecord(field)) return typeof field === 'string' ? field : undefined;
  const [, taken] = Object.entries(field).find(([name]) => /^(node|import|require|default)$/.test(name)) ?? [];
  return targetOf(taken);
}

/** Aliases that lead those of the package's `imports` which point into its build to the source instead. */
export function importAliases(root: string, manifest: Manifest, build: TsConfigResult | undefined) {
  const pairs = Object.entries(build ? recordOf(manifest.imports) : {}).flatMap(([name, field]) => {
    const target = targetOf(field);
    if (!target?.startsWith('./')) return [];
    const [prefix, folder] = [name, target].map((text) => text.split('*')[0]!) as [string, string];
    const source = prefix === name ? sourceOf(root, path.join(root, target), build, []) : folderOf(root, folder, build);
    return source && source !== path.resolve(root, folder) ? [[prefix, source] as const] : [];
  });
  return Object.fromEntries(pairs);
}

/** The folder of sources that `built` is made from. One of its files is traced to be sure of it. */
function folderOf(root: string, built: string, build: TsConfigResult | undefined): string | undefined {
  const [, , ...inner] = built.split('/');
  const top = build?.config.compilerOptions?.rootDir;
  const folders = [top ?? 'src', 'source', 'lib'].map((name) => path.resolve(root, name, ...inner));
  return folders.filter(isFolder).find((folder) =>
    scriptsIn(folder).some((file) => {
      const output = path.join(root, built, path.relative(folder, file)).replace(/\.([cm]?)tsx?$/, '.$1js');
      return sourceOf(root, output, build, []) === file;
    }),
  );
}
