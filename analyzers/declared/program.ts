import path from 'node:path';
import type { CompilerOptions, Program, SourceFile } from 'typescript';
import { AMBIENT } from './ambient.js';
import { ts } from './compiler.js';
import { parseOnce } from './installed-files.js';

const AMBIENT_FILE = 'fossick-ambient.d.ts';

/** The parts of the standard library that declare types of arguments. The rest only adds methods. */
const LIBRARIES = [
  'es5',
  'es2015.collection',
  'es2015.iterable',
  'es2015.generator',
  'es2015.promise',
  'es2015.symbol',
  'es2015.symbol.wellknown',
  'es2018.asynciterable',
  'es2018.asyncgenerator',
].map((name) => `lib.${name}.d.ts`);

/** Past this many characters of dependencies' declarations, their types are unknown. */
const DEPENDENCY_ALLOWANCE = 600_000;

/** A program for asking about types. It is never checked or emitted. */
export function createProgram(
  root: string,
  roots: readonly string[],
  tsconfig: string | undefined,
  readOwn?: (file: string) => string,
): Program {
  const options: CompilerOptions = {
    ...pathOptionsOf(tsconfig),
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    jsx: ts.JsxEmit.Preserve,
    lib: LIBRARIES,
    types: [],
    strictNullChecks: true,
    allowImportingTsExtensions: true,
    noEmit: true,
  };
  const host = ts.createCompilerHost(options);
  const libraries = path.resolve(host.getDefaultLibLocation!());
  const homes = [root, ...roots.map((file) => path.dirname(file))];
  const isDependency = (file: string) => homes.every((home) => /^\.\.|node_modules/.test(path.relative(home, file)));
  let allowance = DEPENDENCY_ALLOWANCE;
  const read = (file: string): string | undefined => {
    if (path.basename(file) === AMBIENT_FILE) return AMBIENT;
    if (path.resolve(path.dirname(file)) === libraries)
      return LIBRARIES.includes(path.basename(file)) ? host.readFile(file) : '';
    if (readOwn && !/node_modules|\.d\.[cm]?ts$/.test(file) && host.fileExists(file))
      return readOwn(path.resolve(file));
    if (!isDependency(file)) return host.readFile(file);
    const text = allowance > 0 ? host.readFile(file) : undefined;
    allowance -= text?.length ?? 0;
    return allowance >= 0 ? text : undefined;
  };
  return ts.createProgram([path.join(root, AMBIENT_FILE), ...roots], options, {
    ...host,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    getCurrentDirectory: () => root,
    getSourceFile(file, version) {
      const text = read(file);
      return text === undefined ? undefined : parseOnce(ts, 'facts', file, text, version);
    },
    resolveTypeReferenceDirectiveReferences: (names) =>
      names.map(() => ({ resolvedTypeReferenceDirective: undefined })),
  });
}

/** Whether `file` declares the platform rather than the subject or a dependency. */
export function isPlatform(program: Program, file: SourceFile): boolean {
  return program.isSourceFileDefaultLibrary(file) || file.fileName.endsWith(AMBIENT_FILE);
}

/** The settings that decide which file an import means. */
function pathOptionsOf(tsconfig: string | undefined): CompilerOptions {
  if (tsconfig === undefined) return {};
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
  const options = ts.getParsedCommandLineOfConfigFile(tsconfig, undefined, host)?.options ?? {};
  const { baseUrl, paths, pathsBasePath, rootDirs, customConditions } = options;
  return { baseUrl, paths, pathsBasePath, rootDirs, customConditions };
}
