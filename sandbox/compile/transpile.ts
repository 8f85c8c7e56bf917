import { createRequire } from 'node:module';
import path from 'node:path';
import type { TransformFailure } from 'esbuild';
import type { TsConfigJson } from 'get-tsconfig';
import { isTypeScript } from './format.js';
import { CompileError } from './parse.js';

export interface Transpiled {
  readonly code: string;
  readonly map: string;
}

export type CompilerOptions = TsConfigJson.CompilerOptions;

// Both compilers are slow to load, and most JavaScript needs neither.
const require = createRequire(import.meta.url);

/** The options that change what a single file means. */
const RELEVANT = [
  'experimentalDecorators',
  'importsNotUsedAsValues',
  'jsxFactory',
  'jsxFragmentFactory',
  'jsxImportSource',
  'preserveValueImports',
  'verbatimModuleSyntax',
] as const;

/** Turns TypeScript, JSX and decorators into JavaScript, and leaves `import` and `export` as they are. */
export function transpile(file: string, text: string, options: CompilerOptions): Transpiled {
  const compilerOptions: CompilerOptions = {
    ...Object.fromEntries(RELEVANT.map((name) => [name, options[name]])),
    jsx: options.jsx === 'react' ? 'react' : 'react-jsx',
    useDefineForClassFields: options.useDefineForClassFields ?? !/^es(\d|201\d|202[01])$/i.test(options.target ?? ''),
  };
  // esbuild goes first even then, for its syntax errors.
  const result = withEsbuild(file, text, compilerOptions);
  const needsMetadata = options.emitDecoratorMetadata && result.code.includes('__decorateClass(');
  const renamesClass = [...result.code.matchAll(/\bclass (_[\w$]+)/g)].some(
    ([, name]) => !text.includes(`class ${name}`),
  );
  if (!needsMetadata && !renamesClass) return result;
  return withTypeScript(file, text, { ...compilerOptions, emitDecoratorMetadata: options.emitDecoratorMetadata });
}

function withEsbuild(file: string, text: string, compilerOptions: CompilerOptions): Transpiled {
  const esbuild: typeof import('esbuild') = require('esbuild');
  try {
    return esbuild.transformSync(text, {
      loader: file.endsWith('.tsx') ? 'tsx' : isTypeScript(file) ? 'ts' : 'jsx',
      target: 'node20.11',
      supported: { 'dynamic-import': true, 'import-attributes': true },
      charset: 'utf8',
      sourcefile: 'source',
      sourcemap: 'external',
      sourcesContent: false,
      logLevel: 'silent',
      tsconfigRaw: JSON.stringify({ compilerOptions }),
    });
  } catch (error) {
    const [first] = (error as Partial<TransformFailure>).errors ?? [];
    if (!first) throw error;
    throw new CompileError(first.text, first.location ?? undefined);
  }
}

/** Slower, but it emits the types that dependency injection reads, and leaves each class its name. */
function withTypeScript(file: string, text: string, options: CompilerOptions): Transpiled {
  const ts: typeof import('typescript') = require('typescript');
  const json = { ...options, target: 'es2022', module: 'preserve', sourceMap: true };
  const { outputText, sourceMapText } = ts.transpileModule(text, {
    fileName: `source${path.extname(file)}`,
    compilerOptions: ts.convertCompilerOptionsFromJson(json, '.').options,
  });
  return { code: outputText.replace(/\/\/# sourceMappingURL=\S*\s*$/, ''), map: sourceMapText! };
}
