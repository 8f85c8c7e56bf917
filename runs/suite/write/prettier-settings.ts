import path from 'node:path';
import type { Options } from 'prettier';
import { ancestors, isFile, manifestFields, readText } from '../../../sandbox/paths.js';
import { configsNamed } from '../../runners/runner.js';
import { DEFAULT_FORMAT } from './format.js';

const DATA_FILES = ['', '.json', '.yaml', '.yml', '.json5', '.toml'].map((extension) => `.prettierrc${extension}`);
/** What may be or name a program. */
const CODE_FILES = [...configsNamed('.prettierrc'), ...configsNamed('prettier.config'), 'package.yaml'];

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

/** The Prettier settings that apply to `file`, or our own. A config that is code is left to the project's Prettier. */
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
    if (CODE_FILES.includes(config)) return undefined;
    // A config that is a string names a module, which Prettier would import.
    const isTable = prettier ? typeof prettier === 'object' : config.endsWith('.toml') || opensTable(readText(place));
    if (!isTable) return undefined;
    return (await import('prettier')).resolveConfig(file, { config: place, editorconfig: true, useCache: false });
  }
  const defaults = installed ? {} : DEFAULT_FORMAT;
  if (!ancestors(file).some((folder) => isFile(path.join(folder, '.editorconfig')))) return defaults;
  const layout = await (await import('prettier')).resolveConfig(file, { editorconfig: true, useCache: false });
  return { ...defaults, ...layout };
}

function opensTable(text: string): boolean {
  const first = text.split(/[\r\n]/).find((line) => !/^\s*(#.*|---\s*)?$/.test(line)) ?? '';
  return /^\s*(\{|(\$?\w+|"\$?\w+"):(\s|$))/.test(first);
}
