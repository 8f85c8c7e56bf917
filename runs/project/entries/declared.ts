import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { TsConfigResult } from 'get-tsconfig';
import { escapePath, glob } from 'tinyglobby';
import { isScript, isTypeScript } from '../../../sandbox/compile/format.js';
import type { ImportKind } from '../../../sandbox/module-protocol.js';
import { isFile, isInside, relativePath } from '../../../sandbox/paths.js';
import { commandsOf, isRecord, type Manifest, stringsOf } from '../../package-json.js';
import { needsCompiler } from './entry.js';
import { isPassedOver } from './source-modules.js';
import { sourceOf } from './source-of.js';

/** A module that package.json offers to its users. */
export interface Declared {
  /** `.`, or what follows the package's name in an import: `./fp`. */
  readonly subpath: string;
  /** Absolute. */
  readonly file: string;
  /** The declaration file that package.json names for it; absolute. */
  readonly types?: string;
}

/** What a pattern lets through without its author meaning to. */
const INTERNAL = /(^|\/)(_|internals?\/)/;
const BUILD = /^(\.\/)?(dist|build)\//;

interface Context {
  readonly root: string;
  readonly manifest: Manifest;
  /** Of a dual package, the half that is tested. */
  readonly kind: ImportKind;
  readonly tsconfig?: TsConfigResult;
  /** An installed package is tested as it is imported, whatever source it ships. */
  readonly installed: boolean;
}

/** Each file once, under its first subpath, with `.` first. */
export async function declaredEntries(context: Context): Promise<Declared[]> {
  const { root, manifest } = context;
  const found = new Map<string, Declared>();
  let isTwin: (file: string) => boolean = () => false;
  for (const [subpath, value] of await subpathsOf(context)) {
    const file = choose(context, subpath, value);
    if (!file || found.has(file) || isTwin(file)) continue;
    if (
      subpath !== '.' &&
      (commandsOf(root, manifest).includes(file) ||
        (found.size > 0 && isForBrowsers(subpath, relativePath(root, file))))
    )
      continue;
    if (subpath === '.') isTwin = twinsOf(root, file, value);
    const named = [...targetsOf(value, ['types', context.kind, 'node', 'default']), manifest.types, manifest.typings];
    const types = stringsOf(subpath === '.' ? named : named.slice(0, -2))
      .flatMap((name) => [name, `${name}.d.ts`, `${name}/index.d.ts`].map((other) => path.resolve(root, other)))
      .find((other) => isTypeScript(other) && isFile(other));
    found.set(file, { subpath, file, types });
  }
  return [...found.values()];
}

/**
 * A dual package often offers its other half under subpaths too: `./esm.mjs`, `./es/*`, `./dist/*`. That is the same
 * code as `main` once more.
 */
function twinsOf(root: string, main: string, value: unknown): (file: string) => boolean {
  const topOf = (file: string) => /^[^/]+(?=\/)/.exec(relativePath(root, file))?.[0];
  const others = targetsOf(value, ['node', 'import', 'require', 'module', 'browser', 'default']).map((target) =>
    path.resolve(root, target),
  );
  const folders = topOf(main) ? [...others.map(topOf), ...(isTypeScript(main) ? [] : ['dist'])] : [];
  const isCopied = (file: string) =>
    isFile(path.join(root, topOf(main)!, path.relative(path.join(root, topOf(file)!), file))) || isBundle(root, file);
  return (file) =>
    others.includes(file) ||
    (topOf(file) !== undefined && topOf(file) !== topOf(main) && folders.includes(topOf(file)) && isCopied(file));
}

/** Whether it is the main entry once more, minified or bundled with stand-ins for Node's modules. */
const isForBrowsers = (subpath: string, file: string) =>
  /\.min\.[cm]?js$/.test(file) || (BUILD.test(file) && /[/.](browser|umd|iife)[/.]/.test(`${subpath}/ ${file}`));

/** One that is called after its package. */
const isBundle = (root: string, file: string) =>
  path.basename(file).split('.')[0] === path.basename(root).split('.')[0];

async function subpathsOf(context: Context): Promise<[string, unknown][]> {
  const { exports, main, module } = context.manifest;
  if (exports === undefined || exports === null) return [['.', [main || 'index.js', module, 'index.js']]];
  if (!isRecord(exports) || !Object.keys(exports).some((key) => key.startsWith('.'))) return [['.', exports]];
  const subpaths = new Map<string, unknown>(Object.entries(exports).filter(([key]) => !key.includes('*')));
  // Of two patterns that match, Node takes the one with the longer start.
  const patterns = Object.keys(exports)
    .filter((key) => key.includes('*'))
    .sort((a, b) => b.indexOf('*') - a.indexOf('*') || b.length - a.length);
  for (const pattern of patterns) {
    for (const star of await starsOf(context, exports[pattern])) {
      const subpath = pattern.replace('*', () => star);
      const governs = patterns.find((other) => fill(other, subpath) !== undefined) === pattern;
      const value = JSON.stringify(exports[pattern]).replaceAll('*', () => JSON.stringify(star).slice(1, -1));
      if (governs && !subpaths.has(subpath)) subpaths.set(subpath, JSON.parse(value));
    }
  }
  return [...subpaths].sort(([a], [b]) => Number(b === '.') - Number(a === '.'));
}

/** What the `*` of `pattern` stands for in `name`. */
function fill(pattern: string, name: string): string | undefined {
  const [before, after = ''] = pattern.split('*') as [string, string?];
  const fits = name.length > before.length + after.length && name.startsWith(before) && name.endsWith(after);
  return fits ? name.slice(before.length, name.length - after.length) : undefined;
}

/** The values of `*` for which a subpath pattern has a file, built or not. */
async function starsOf({ root, kind, installed }: Context, value: unknown): Promise<string[]> {
  const [target] = targetsOf(value, ['node', kind, 'default']).concat(targetsOf(value, ['node', 'import', 'require']));
  if (!target?.includes('*')) return [];
  const built = path.posix.normalize(target);
  const unbuilt = built.replace(/^(dist|build|lib|out)\/((esm?|cjs)\/)?/, 'src/').replace(/\.[cm]?js$/, '.ts');
  const stars = new Set<string>();
  for (const pattern of installed ? [built] : [built, unbuilt]) {
    const folder = pattern.slice(0, pattern.indexOf('*')).replace(/[^/]*$/, '');
    const files = await glob(`${escapePath(folder)}**`, { cwd: root, ignore: ['**/node_modules/**'] });
    for (const file of files.filter((name) => isScript(name) && !isPassedOver(name) && !INTERNAL.test(name))) {
      const star = fill(pattern, file);
      if (star !== undefined) stars.add(star);
    }
  }
  return [...stars].sort();
}

/** The paths that a value of `exports` gives under some conditions, in Node's order. */
function targetsOf(value: unknown, conditions: readonly string[]): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => targetsOf(item, conditions));
  if (!isRecord(value)) return stringsOf(value);
  return Object.entries(value).flatMap(([key, item]) => (conditions.includes(key) ? targetsOf(item, conditions) : []));
}

function choose({ root, manifest, kind, tsconfig, installed }: Context, subpath: string, value: unknown) {
  const other = kind === 'import' ? 'require' : 'import';
  const halves = [kind, other].map((condition) => targetsOf(value, ['node', condition, 'default']));
  const targets = halves.flatMap((half) => (manifest.exports ? half.slice(0, 1) : half));
  // Where one half of a dual package is built from the other, the source is the subject.
  if (!installed && manifest.exports) targets.sort((a, b) => Number(BUILD.test(a)) - Number(BUILD.test(b)));
  // What comes after Node's own choice is for other platforms, and is only a last resort.
  targets.push(...halves.flat());
  const isMain = subpath === '.';
  const named = [...stringsOf(isMain ? manifest.source : []), ...(isRecord(value) ? stringsOf(value.source) : [])];
  const packageName = stringsOf(manifest.name).map((name) => path.basename(name));
  const guesses = isMain ? ['index', 'main', ...packageName] : [subpath];

  for (const target of targets) {
    const place = path.resolve(root, target);
    if (/\.(json|css|d\.[cm]?ts)$/.test(place) || !isInside(root, place)) continue;
    const readable = installed ? place : place.replace(/\.min(\.[cm]?js)$/, '$1');
    const built = [readable, ...['', '.js', '/index.js'].map((end) => path.normalize(place + end))].find(isFile);
    const mayHaveSource = !installed && !(built && isTypeScript(built)) && (tsconfig || !built);
    const source = mayHaveSource
      ? (named.map((name) => path.resolve(root, name)).find(isFile) ??
        // With no `main`, index.js is only Node's default, and says nothing of a build.
        (built || target !== 'index.js' || manifest.main
          ? sourceOf(root, built ?? place, tsconfig, guesses)
          : undefined))
      : undefined;
    const file = source && (!built || isTypeScript(source) || !needsCompiler(source)) ? source : built;
    if (!file) continue;
    const real = realpathSync.native(file);
    if (isInside(root, real) && (isScript(real) || (isMain && /\.node$|^[^.]*$/.test(relativePath(root, real)))))
      return real;
  }
  return undefined;
}
