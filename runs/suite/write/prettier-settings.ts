import path from 'node:path';
import type { Options } from 'prettier';
import { ancestors, isFile, manifestFields, readText } from '../../../sandbox/paths.js';
import { child, childrenOf, keyText, list, parseSource, type Syntax } from '../source/syntax.js';
import { DEFAULT_FORMAT } from './format.js';

const DATA_FILES = ['', '.json', '.yaml', '.yml', '.json5', '.toml'].map((extension) => `.prettierrc${extension}`);
const CODE_FILES = ['js', 'ts', 'mjs', 'mts', 'cjs', 'cts'].flatMap((extension) => [
  `.prettierrc.${extension}`,
  `prettier.config.${extension}`,
]);

const oneOf =
  (...choices: unknown[]) =>
  (value: unknown) =>
    choices.includes(value);
const isFlag = oneOf(true, false);
const upTo = (most: number) => (value: unknown) =>
  Number.isInteger(value) && Number(value) >= 0 && Number(value) <= most;

/** The settings that bear on the layout of JavaScript. Plugins and parsers are code, and are not among them. */
const SETTINGS: Readonly<Record<string, (value: unknown) => boolean>> = {
  printWidth: upTo(100_000),
  tabWidth: upTo(16),
  useTabs: isFlag,
  semi: isFlag,
  singleQuote: isFlag,
  bracketSpacing: isFlag,
  experimentalTernaries: isFlag,
  quoteProps: oneOf('as-needed', 'consistent', 'preserve'),
  trailingComma: oneOf('all', 'es5', 'none'),
  arrowParens: oneOf('always', 'avoid'),
  objectWrap: oneOf('preserve', 'collapse'),
  experimentalOperatorPosition: oneOf('start', 'end'),
  endOfLine: oneOf('lf', 'crlf'),
};

/** The Prettier settings that apply to `file`, or our own. Nothing of the project is run to find them. */
export async function formatFor(file: string): Promise<Options> {
  const settings = await findSettings(file).catch(() => undefined);
  if (!settings) return DEFAULT_FORMAT;
  return Object.fromEntries(
    Object.entries(settings).filter(([name, value]) => Object.hasOwn(SETTINGS, name) && SETTINGS[name]!(value)),
  );
}

async function findSettings(file: string): Promise<object | null | undefined> {
  let installed = false;
  for (const folder of ancestors(path.dirname(file))) {
    const { prettier, devDependencies } = manifestFields(folder);
    installed ||= 'prettier' in Object(devDependencies);
    const config = prettier
      ? 'package.json'
      : [...DATA_FILES, ...CODE_FILES].find((name) => isFile(path.join(folder, name)));
    if (config === undefined) continue;
    const place = path.join(folder, config);
    if (CODE_FILES.includes(config)) return literalSettings(place);
    // A config that is a string names a module, which Prettier would import.
    const isTable = prettier ? typeof prettier === 'object' : config.endsWith('.toml') || opensTable(readText(place));
    if (!isTable) return undefined;
    return (await import('prettier')).resolveConfig(file, { config: place, editorconfig: true, useCache: false });
  }
  return installed ? {} : undefined;
}

function opensTable(text: string): boolean {
  const first = text.split(/[\r\n]/).find((line) => !/^\s*(#.*|---\s*)?$/.test(line)) ?? '';
  return /^\s*(\{|(\$?\w+|"\$?\w+"):(\s|$))/.test(first);
}

/** The literal properties of the first object in a config that is code. */
async function literalSettings(config: string): Promise<object | undefined> {
  const firstObject = (nodes: readonly Syntax[]): Syntax | undefined =>
    nodes.map((node) => (node.type === 'ObjectExpression' ? node : firstObject(childrenOf(node)))).find(Boolean);
  const literal = firstObject((await parseSource(readText(config), config))?.statements ?? []);
  return (
    literal &&
    Object.fromEntries(
      list(literal, 'properties').map((part) => [keyText(child(part, 'key')), child(part, 'value')?.value]),
    )
  );
}
