import path from 'node:path';
import { ancestors, isFile, manifestFields, readText } from '../paths.js';
import { type Format, parseAs } from './parse.js';

export const isScript = (file: string): boolean => /\.([cm]?[jt]s|[jt]sx)$/.test(file) && !isDeclaration(file);
const isDeclaration = (file: string): boolean => /\.d\.[cm]?ts$/.test(file);
export const isTypeScript = (file: string): boolean => /\.([cm]?ts|tsx)$/.test(file);

/** The format that a file's extension or its package.json fixes, if either does. */
export function declaredFormat(file: string): Format | undefined {
  if (/\.m[jt]s$/.test(file)) return 'module';
  if (/\.c[jt]s$/.test(file)) return 'commonjs';
  const scope = ancestors(path.dirname(file)).find(
    (folder) => path.basename(folder) === 'node_modules' || isFile(path.join(folder, 'package.json')),
  );
  return scope && manifestFields(scope).type === 'module' ? 'module' : undefined;
}

/** A cheap test that no ES module fails. */
export const mayBeModule = (code: string): boolean =>
  /(^|[;}]|\*\/)[ \t]*(import\s*[{*"']|import\s+[\w$]|export\s*[{*]|export\s+\w)|\bimport\.meta\b/m.test(code);

/** Whether a file is written with `export` or with `module.exports`, without compiling it. */
export function formatOf(file: string): Format {
  const text = readText(file);
  if (isTypeScript(file)) return /^\s*(export|module\.exports)\s*=/m.test(text) ? 'commonjs' : 'module';
  const declared = declaredFormat(file);
  if (declared || !mayBeModule(text)) return declared ?? 'commonjs';
  try {
    return parseAs(text, ['commonjs']).format;
  } catch {
    return 'module';
  }
}
