import type TypeScript from 'typescript';
import type { CreateSourceFileOptions, ScriptTarget, SourceFile } from 'typescript';

const parsed = new Map<string, SourceFile>();

/**
 * Parses the standard library and each dependency's declarations once for all the packages of a monorepo, where that
 * would take most of the time of each. Programs with another `purpose` have other options, and so get other copies.
 */
export function parseOnce(
  ts: typeof TypeScript,
  purpose: string,
  file: string,
  text: string,
  version: ScriptTarget | CreateSourceFileOptions,
): SourceFile {
  const parse = () => ts.createSourceFile(file, text, version);
  if (!/[\\/]node_modules[\\/].*\.d\.[cm]?ts$/.test(file)) return parse();
  const key = JSON.stringify([purpose, file, version]);
  if (parsed.get(key)?.text !== text) parsed.set(key, parse());
  return parsed.get(key)!;
}
