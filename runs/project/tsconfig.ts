import { readdirSync } from 'node:fs';
import path from 'node:path';
import { createFilesMatcher, parseTsconfig, type TsConfigResult } from 'get-tsconfig';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { ancestors, isFile, isFolder, isInside, readText, workspaceRoot } from '../../sandbox/paths.js';
import { InputError } from '../input-error.js';

/** The package's own tsconfig, or else its monorepo's. */
export async function findTsconfig(root: string): Promise<TsConfigResult | undefined> {
  const top = workspaceRoot(root) ?? root;
  const file = ancestors(root)
    .filter((folder) => isInside(top, folder))
    .flatMap((folder) =>
      ['tsconfig.json', 'tsconfig.base.json', 'jsconfig.json'].map((name) => path.join(folder, name)),
    )
    .find(isFile);
  if (!file) return undefined;
  const found = readTsconfig(file);
  // A "solution" holds no files, only references to the configs that do.
  const { files, include, references = [] } = found.config;
  if (files?.length !== 0 || include?.length) return found;
  const referenced = references
    .map((reference) => path.resolve(path.dirname(file), reference.path))
    .find((other) => isFile(other) && path.dirname(other) === root && !/\.(node|spec|test)\.json$/.test(other));
  return referenced ? readTsconfig(referenced) : found;
}

/** The config that the production build is compiled with. */
export function buildTsconfig(root: string, tsconfig: TsConfigResult | undefined) {
  const file = path.join(root, 'tsconfig.build.json');
  return isFile(file) ? readTsconfig(file) : tsconfig;
}

function readTsconfig(file: string): TsConfigResult {
  // get-tsconfig skips over syntax errors, and would leave us with half of the options.
  const text = readText(file);
  const errors: ParseError[] = [];
  parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length;
    throw new InputError(
      `${file}:${line}: not valid JSON (${printParseErrorCode(errors[0].error)}).`,
      'Correct it; `npx tsc --showConfig` checks it too.',
    );
  }
  try {
    return { path: file, config: parseTsconfig(file) };
  } catch (error) {
    throw new InputError(
      `Cannot read ${file}: ${(error as Error).message}`,
      "If it extends a package, install the project's dependencies. Otherwise correct its `extends`.",
    );
  }
}

/** The nearest config, from `file` up to the package in `home` or its monorepo, by which tsc checks that file. */
export function tsconfigIncluding(file: string, home: string): TsConfigResult | undefined {
  const folders = ancestors(path.dirname(file)).filter((folder) => isInside(workspaceRoot(home) ?? home, folder));
  for (const folder of folders.filter(isFolder)) {
    const names = readdirSync(folder).filter((name) => /^[tj]sconfig(\..+)?\.json$/.test(name));
    for (const name of names.sort((a, b) => a.length - b.length)) {
      try {
        const tsconfig = { path: path.join(folder, name), config: parseTsconfig(path.join(folder, name)) };
        if (createFilesMatcher(tsconfig)(file)) return tsconfig;
      } catch {
        // One that tsc cannot read checks nothing.
      }
    }
  }
  return undefined;
}
