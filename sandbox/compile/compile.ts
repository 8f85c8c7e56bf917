import type { SourceFile } from '../../engine/model/source.js';
import { declaredFormat, isTypeScript } from './format.js';
import { MAX_NESTING, tooDeep } from './limits.js';
import { locateIn, locateThrough } from './locate.js';
import { CompileError, type Format, parseAs } from './parse.js';
import { type CompilerOptions, transpile } from './transpile.js';

export type Compiled = Omit<SourceFile, 'path' | 'imports'>;

/** A shebang becomes a comment of the same length, so that code can be put in front of it. */
export const withoutShebang = (text: string): string => text.replace(/^#!/, '//');

/** Makes a file plain JavaScript and parses it. Throws `CompileError`. */
export function compile(file: string, text: string, options: () => CompilerOptions): Compiled {
  const compiled = toJavaScript(file, text, options);
  const deep = tooDeep(compiled.program);
  if (deep)
    throw new CompileError(`nested deeper than the limit of ${MAX_NESTING} levels`, compiled.locate(deep.start));
  return compiled;
}

function toJavaScript(file: string, text: string, options: () => CompilerOptions): Compiled {
  const source = withoutShebang(text);
  const declared = declaredFormat(file);
  const formats: Format[] = declared ? [declared] : ['commonjs', 'module'];
  if (!isTypeScript(file) && !file.endsWith('.jsx')) {
    try {
      return { text, code: source, ...parseAs(source, formats), locate: locateIn(source) };
    } catch (error) {
      const { message, position } = error as CompileError;
      if (/stack/.test(message))
        throw new CompileError(`nested deeper than the limit of ${MAX_NESTING} levels`, position);
      // Projects that use Babel keep JSX and decorators in .js files.
      if (!/<[A-Za-z>]|^\s*@\w/m.test(source) || !/^Unexpected (token|character '@')/.test(message)) throw error;
    }
  }
  const { code, map } = transpile(file, source, options());
  const parsed = parseAs(code, isTypeScript(file) ? typeScriptFormats(code) : formats);
  return { text, code, ...parsed, locate: locateThrough(map, code, text, parsed.program) };
}

/** TypeScript is written with `export` whatever it is compiled to, unless it says `export =`. */
function typeScriptFormats(code: string): Format[] {
  return /^(module\.)?exports\b/m.test(code) ? ['commonjs', 'module'] : ['module', 'commonjs'];
}
