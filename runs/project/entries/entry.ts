import path from 'node:path';
import type { EntryModule } from '../../../engine/model/entry.js';
import { formatOf, isTypeScript } from '../../../sandbox/compile/format.js';
import { ancestors, isFile, manifestFields, readText, relativePath } from '../../../sandbox/paths.js';
import { stringsOf } from '../../package-json.js';

const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export exports extends
  false finally for function if implements import in instanceof interface let module new null package private protected
  public require return static super switch this throw true try typeof undefined var void while with yield`.split(
    /\s+/,
  ),
);

/** `packageName` is given for the package's main entry, which is called after it. */
export function entryFor(root: string, file: string, packageName?: string): EntryModule {
  const { name, dir } = path.parse(file);
  const words = packageName?.replace(/^@.*\/|[.-]js$/g, '') ?? (name === 'index' ? path.basename(dir) : name);
  return { module: relativePath(root, file), format: formatOf(file), name: identifierFrom(words) };
}

function identifierFrom(text: string): string {
  const [first = 'subject', ...rest] = text.normalize().match(/[\p{ID_Continue}$]+/gu) ?? [];
  const name = first + rest.map((word) => word.replace(/^./u, (letter) => letter.toUpperCase())).join('');
  if (!/^[\p{ID_Start}$_]/u.test(name)) return `module${name}`;
  return RESERVED.has(name) ? `${name}Module` : name;
}

/** Whether Node cannot load a file as it is: TypeScript, JSX, or an ES module that was written for a bundler. */
export function needsCompiler(file: string): boolean {
  return (
    isTypeScript(file) ||
    file.endsWith('.jsx') ||
    (formatOf(file) === 'module' && importsOf(file).some((name) => !/\.([cm]?js|json)$/.test(name)))
  );
}

/** The relative specifiers of a file's `import` and `export` lines. */
export function importsOf(file: string): string[] {
  const lines = readText(file).matchAll(/^(?:import|export|\})[^'"\n]*from\s*['"](\.[^'"\n]*)['"]/gm);
  return Array.from(lines, ([, specifier]) => specifier!);
}

/** The declaration file beside a JavaScript file. */
export function typingsBeside(file: string): string | undefined {
  if (isTypeScript(file)) return undefined;
  const stem = file.replace(/\.[cm]?jsx?$/, '');
  return [file.replace(/\.([cm])js$/, '.d.$1ts'), `${stem}.d.ts`].find((other) => other !== file && isFile(other));
}

/** The declaration file of a subpath in the package's `@types` companion. */
export function companionTypings(root: string, packageName: string, subpath: string): string | undefined {
  const companion = packageName.replace(/^@(.*)\//, '$1__');
  return ancestors(root)
    .map((folder) => path.join(folder, 'node_modules', '@types', companion))
    .flatMap((folder) => {
      const stem = subpath.replace(/\.[cm]?js$/, '');
      const main = subpath === '.' ? stringsOf(manifestFields(folder).types) : [];
      return [...main, `${stem}.d.ts`, `${stem}/index.d.ts`].map((name) => path.join(folder, name));
    })
    .find(isFile);
}
