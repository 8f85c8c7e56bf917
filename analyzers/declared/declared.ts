import path from 'node:path';
import type * as TS from 'typescript';
import type { Facts } from '../../engine/model/facts.js';
import { WEB_TYPES } from '../../engine/model/value.js';
import { attempt } from '../attempt.js';
import type { AnalysisInput } from '../input.js';
import { obtain } from '../maps.js';
import { Converter } from './convert.js';
import { declarationsOf } from './exports.js';
import { createAnnotator } from './implementations.js';
import { createProgram } from './program.js';

/** `facts` with what TypeScript declares. `modules` are the absolute paths of the entries' sources or typings. */
export function withDeclaredTypes(facts: Facts, input: AnalysisInput, modules: readonly string[]): Facts {
  const root = path.resolve(input.root);
  const program = createProgram(root, modules, input.tsconfig && path.resolve(root, input.tsconfig), input.read);
  const files = new Map(input.files.map((file) => [file.path, file]));

  const implementationOf = ({ fileName }: TS.SourceFile): string | undefined => {
    const relative = path.relative(root, fileName).split(path.sep).join('/');
    return [relative, relative.replace(/\.d\.([cm]?)ts$/, '.$1js')].find((candidate) => files.has(candidate));
  };
  const converter = new Converter(program, implementationOf);
  const sources = modules.flatMap((file) => program.getSourceFile(file) ?? []);
  const typed = declarationsOf(sources, converter);
  const names = new Set(typed.map(({ name }) => name));
  const declarations = [...typed, ...facts.declarations.filter(({ name }) => !names.has(name))];

  const annotators = new Map<TS.SourceFile, ReturnType<typeof createAnnotator>>();
  const functions = facts.functions.map((known) => {
    const source = program.getSourceFile(path.join(root, known.file));
    const line = source && files.get(known.file)?.locate(known.offset)?.line;
    if (!source || line === undefined) return known;
    return attempt(() => obtain(annotators, source, () => createAnnotator(source, converter))(known, line), known);
  });
  const types = { ...facts.types, ...converter.definitions() };
  // The sandbox must have these classes even if the code only names them as types.
  const needed = [...WEB_TYPES, 'URL'].filter((name) => converter.builtins.has(name));
  const platform = [...new Set([...facts.platform, ...needed])].sort();
  return { ...facts, functions, declarations, types, platform, enumFiles: [...converter.enumFiles] };
}
