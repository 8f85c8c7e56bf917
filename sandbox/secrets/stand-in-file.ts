import { statSync } from 'node:fs';
import path from 'node:path';
import * as yaml from 'yaml';
import { compile } from '../compile/compile.js';
import { isScript } from '../compile/format.js';
import { isFile, isFolder, readText } from '../paths.js';
import { exportedData, FUNCTION } from './exported-data.js';
import { inventData, inventText } from './invent.js';

/** What takes the place of a file that only this machine has. */
export interface StandIn {
  readonly format: 'commonjs' | 'module' | 'json' | 'text' | 'folder' | 'absent';
  /** For a script, an expression for what it exports. For any other file, its content. */
  readonly text: string;
  /** The names that an ES module exports. */
  readonly names?: readonly string[];
  /** How the code imports it. A runner cannot resolve an alias to a file that is absent. */
  readonly specifiers?: readonly string[];
}

export const LARGEST_FILE = 2 ** 20;

/** Has the shape of the real file, and none of its values. */
export function standInFor(file: string): StandIn {
  if (isFolder(file)) return { format: 'folder', text: '' };
  const name = path.basename(file);
  const text = !isFile(file) || statSync(file).size > LARGEST_FILE ? '' : readText(file);
  try {
    if (isScript(file)) return forScript(file, text);
    if (/\.json$/i.test(file) || /^\s*\{/.test(text))
      return { format: 'json', text: JSON.stringify(inventData(name, JSON.parse(text))) };
    if (/\.ya?ml$/i.test(file))
      return { format: 'text', text: yaml.stringify(inventData(name, yaml.parse(text, { logLevel: 'error' }))) };
  } catch {
    // A parser's message quotes the file.
    return { format: isScript(file) ? 'commonjs' : 'json', text: '{}' };
  }
  const settings = Array.from(
    text.matchAll(/^([a-z_]+) *= *([^=\s].*)/gim),
    ([, key, value]) => `${key}=${inventText(key!, value!)}\n`,
  );
  return { format: 'text', text: settings.join('') || inventText(name, text.trim().split(/\r?\n/)[0]!.slice(0, 200)) };
}

/** The stand-in as the text of a file. */
export function contentOf({ format, text, names = [] }: StandIn): string {
  if (format === 'commonjs') return `module.exports = ${text};`;
  if (format !== 'module') return text;
  const exports = names.map((name, index) => `const _${index} = all.${name}; export { _${index} as ${name} };`);
  return [`const all = ${text};`, ...exports, 'export {};'].join('\n');
}

function forScript(file: string, text: string): StandIn {
  const { format, program } = compile(file, text, () => ({}));
  const data = inventData(path.basename(file), exportedData(program));
  const marked = JSON.stringify(data, (_, value) => (value === FUNCTION ? '()' : value));
  const expression = marked.replaceAll('"()"', 'function () { return "standin"; }');
  return {
    format,
    text: expression,
    ...(format === 'module' && { names: Object.keys(data as object).filter((name) => !name.includes('-')) }),
  };
}
