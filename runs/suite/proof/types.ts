import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { createFilesMatcher } from 'get-tsconfig';
import { isTypeScript } from '../../../sandbox/compile/format.js';
import { tsconfigIncluding } from '../../project/tsconfig.js';
import { scriptsIn } from '../../runners/collects.js';
import { binaryOf, installedFolder } from '../../runners/installed.js';
import type { Complaint, ToolRun } from '../tools/tool.js';

const ERROR = /^(?:.*?TSError: .*)?\s*(\S.*?)[(:](\d+)[,:]\d+(?:\):| -) error (TS\d+: .*)$/gm;

/** The errors of `files` in what tsc prints, by itself or through ts-jest or ts-node. */
export function typeErrorsIn(output: string, files: readonly string[]): Complaint[] {
  return [...stripVTControlCharacters(output).matchAll(ERROR)].flatMap(([, name, line, message]) => {
    const file = files.find(
      (own) =>
        path.basename(own) === path.basename(name!) && own.endsWith(path.normalize(name!).replace(/^(\.\.[\\/])+/, '')),
    );
    return file ? { file, line: Number(line), message: message! } : [];
  });
}

/** What the project's own TypeScript finds in those of `files` that one of its configs includes. */
export async function typeErrorsOf({ container, home, files, limitMs }: ToolRun): Promise<Complaint[]> {
  const { copy } = container;
  const typed = files.filter(isTypeScript);
  const tsconfig = typed[0] && installedFolder('typescript', home) && tsconfigIncluding(typed[0], home);
  if (!tsconfig) return [];
  const isIncluded = createFilesMatcher(tsconfig);
  const ambient = scriptsIn(home).filter((file) => /\.d\.[cm]?ts$/.test(file) && isIncluded(file));
  const off = { composite: false, incremental: false, emitDeclarationOnly: false, tsBuildInfoFile: null };
  const ours = path.join(home, `${randomUUID()}.json`);
  const config = {
    extends: copy.of(tsconfig.path),
    compilerOptions: { ...off, noEmit: true, skipLibCheck: true },
    files: [...typed, ...ambient].map(copy.of),
    include: [],
  };
  copy.write(ours, JSON.stringify(config));
  const args = [binaryOf('typescript', home, 'tsc'), '--project', copy.of(ours), '--pretty', 'false'];
  const { stdout } = await container.run({ args, cwd: copy.of(home), limitMs });
  return typeErrorsIn(copy.original(stdout), typed);
}
