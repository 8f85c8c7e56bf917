import { statSync } from 'node:fs';
import path from 'node:path';
import type { Node, Program } from 'acorn';
import { simple } from 'acorn-walk';
import { assetStub, isAsset } from '../compile/assets.js';
import { type Compiled, compile, withoutShebang } from '../compile/compile.js';
import { commonJsFactory, moduleFactory } from '../compile/factory.js';
import { declaredFormat, isTypeScript, mayBeModule } from '../compile/format.js';
import { MAX_FILE_BYTES, MAX_OWN_FILE_BYTES } from '../compile/limits.js';
import { CompileError } from '../compile/parse.js';
import type { Body, Definition, ImportKind } from '../module-protocol.js';
import { isInside, isInstalled, readText, relativePath } from '../paths.js';
import type { Secrets } from '../secrets/secrets.js';
import type { VirtualModule } from './dom.js';
import { createResolver, type Resolve } from './resolve.js';
import { createTsconfigs } from './tsconfigs.js';

/** A file as it was read. */
export interface Module {
  readonly resolved: Definition['resolved'];
  /** Present for the scripts that had to be parsed, which include all the package's own. */
  readonly compiled?: Compiled;
  /** `code` takes the place of the compiled code. */
  body(code?: string): Body;
}

export type ModuleCache = ReturnType<typeof createModuleCache>;

/** Reads and compiles each module once, when it is first wanted. Without `secrets`, it reads files as they are. */
export function createModuleCache(
  root: string,
  tsconfig: string | undefined,
  aliases: Readonly<Record<string, string>>,
  secrets?: Secrets,
  virtual?: VirtualModule,
) {
  const isOwn = (file: string) => isInside(root, file) && !isInstalled(path.relative(root, file));
  const tsconfigOf = createTsconfigs(root, tsconfig);
  const find = createResolver(root, aliases, tsconfigOf, isOwn, secrets);
  const resolve: Resolve = (from, specifier, kind) =>
    specifier === virtual?.file ? { file: specifier } : find(from, specifier, kind);
  const modules = new Map<string, Module>();
  const fixed = (body: Body): Module => ({ resolved: [], body: () => body });

  function broken(file: string, error: unknown): Body {
    if (error instanceof Error && 'syscall' in error) {
      const message = `Cannot read ${relativePath(root, file)} (${(error as NodeJS.ErrnoException).code})`;
      return { format: 'broken', problem: { cause: 'missing', message } };
    }
    if (error instanceof RangeError) return broken(file, new CompileError('nested too deeply to be read'));
    if (!(error instanceof CompileError)) throw error;
    const position = error.position ? `:${error.position.line}:${error.position.column + 1}` : '';
    const message = `${relativePath(root, file)}${position}: ${error.message}`;
    return { format: 'broken', problem: { cause: 'syntax', message } };
  }

  function read(file: string): Module {
    if (file === virtual?.file) return fixed(commonJsFactory(virtual.text));
    if (file.endsWith('.node')) {
      const message = `${relativePath(root, file)} is a native add-on`;
      return fixed({ format: 'broken', problem: { cause: 'native', message } });
    }
    if (isAsset(file)) return fixed({ format: 'json', code: JSON.stringify(assetStub(root, file)) });
    const json = file.endsWith('.json');
    const limit = isOwn(file) && !json ? MAX_OWN_FILE_BYTES : MAX_FILE_BYTES;
    if (statSync(file).size > limit) throw new CompileError(`larger than the limit of ${limit / 2 ** 20} MB`);
    const text = (secrets?.read ?? readText)(file);
    if (json) return fixed({ format: 'json', code: checkedJson(text) });
    const declared = declaredFormat(file);
    const plain = !isTypeScript(file) && !file.endsWith('.jsx');
    if (!isOwn(file) && plain && (declared ? declared === 'commonjs' : !mayBeModule(text))) {
      return fixed(commonJsFactory(withoutShebang(text)));
    }

    const compiled = compile(file, text, () => tsconfigOf(file).options);
    const native = declared === 'module' || (plain && !isOwn(file));
    const rules = { kind: native ? 'import' : 'require', strict: native && plain } as const;
    return {
      // A stand-in is not code to test, measure or list.
      ...(!secrets?.isLocal(file) && { compiled }),
      resolved: requestsOf(compiled.program, rules.kind).map(([kind, specifier]) => [
        kind,
        specifier,
        resolve(file, specifier, kind),
      ]),
      body: (code = compiled.code) =>
        compiled.format === 'module' ? moduleFactory(code, rules) : commonJsFactory(code),
    };
  }

  function module(file: string): Module {
    if (!modules.has(file)) {
      try {
        modules.set(file, read(file));
      } catch (error) {
        modules.set(file, fixed(broken(file, error)));
      }
    }
    return modules.get(file)!;
  }

  return { root, isOwn, resolve, module };
}

function checkedJson(text: string): string {
  try {
    JSON.parse(text);
    return text;
  } catch (error) {
    throw new CompileError((error as Error).message);
  }
}

/** The specifiers that stand in the code as literals. `kind` is that of its `import`s. */
function requestsOf(program: Program, kind: ImportKind): (readonly [ImportKind, string])[] {
  const requests = new Map<string, readonly [ImportKind, string]>();
  function add(how: ImportKind, node: (Node & { value?: unknown }) | null | undefined): void {
    if (node?.type === 'Literal' && typeof node.value === 'string') requests.set(how + node.value, [how, node.value]);
  }
  simple(program, {
    ImportDeclaration: ({ source }) => add(kind, source),
    ExportAllDeclaration: ({ source }) => add(kind, source),
    ExportNamedDeclaration: ({ source }) => add(kind, source),
    ImportExpression: ({ source }) => add(kind, source),
    CallExpression({ callee, arguments: [first] }) {
      if (callee.type === 'Identifier' && callee.name === 'require') add('require', first);
    },
  });
  return [...requests.values()];
}
