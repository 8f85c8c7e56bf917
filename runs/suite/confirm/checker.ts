import { createRequire } from 'node:module';
import path from 'node:path';
import type TypeScript from 'typescript';
import { parseOnce } from '../../../analyzers/declared/installed-files.js';
import type { Project } from '../../project/project.js';

export interface TypeProblem {
  readonly offset: number;
  readonly code: number;
  readonly message: string;
}

/** Gives the errors of a test file that holds `text`. The files that it imports are parsed once. */
export type Checker = (text: string) => TypeProblem[];

const checkers = new WeakMap<Project, Checker>();

export function checkerOf(project: Project): Checker {
  if (!checkers.has(project)) checkers.set(project, createChecker(project));
  return checkers.get(project)!;
}

function createChecker(project: Project): Checker {
  const ts: typeof TypeScript = createRequire(import.meta.url)('typescript');
  const file = path.join(project.tests.folder, `unwritten${project.tests.suffix}`);
  const { options, ambient } = configOf(ts, project);
  const host = ts.createCompilerHost(options);
  const parse: typeof host.getSourceFile = (name, version) => {
    const text = host.readFile(name);
    return text === undefined ? undefined : parseOnce(ts, `checking ${options.target}`, name, text, version);
  };
  const parsed = new Map<string, TypeScript.SourceFile | undefined>();
  host.getCurrentDirectory = () => project.root;
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  let program: TypeScript.Program | undefined;
  return (text) => {
    host.getSourceFile = (name, version) => {
      if (path.resolve(name) === file) return ts.createSourceFile(name, text, version);
      if (!parsed.has(name)) parsed.set(name, parse(name, version));
      return parsed.get(name);
    };
    program = ts.createProgram([file, ...ambient], options, host, program);
    const source = program.getSourceFile(file);
    const diagnostics = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
    return diagnostics.map(({ start = 0, code, messageText: said }) => ({
      offset: start,
      code,
      message: typeof said === 'string' ? said : said.messageText,
    }));
  };
}

/** The project's own options with `strict` on, and its declaration files, which nothing imports. */
function configOf(ts: typeof TypeScript, { tsconfig, aliases }: Project) {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => {} };
  const config = tsconfig ? ts.getParsedCommandLineOfConfigFile(tsconfig, undefined, host) : undefined;
  const paths = Object.entries(aliases).flatMap(([prefix, target]) => [
    [prefix, [target]],
    [`${prefix.replace(/\/$/, '')}/*`, [path.join(target, '*')]],
  ]);
  const defaults = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.Preserve };
  const options: TypeScript.CompilerOptions = {
    ...(config?.options ?? defaults),
    paths: { ...Object.fromEntries(paths), ...config?.options.paths },
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    esModuleInterop: true,
    allowImportingTsExtensions: true,
  };
  return { options, ambient: config?.fileNames.filter((name) => /\.d\.[cm]?ts$/.test(name)) ?? [] };
}
