import type { AnyNode } from 'acorn';
import type { SourceFile } from '../../engine/model/source.js';
import { statementFingerprint, type Unit } from './fingerprints.js';

/** The top-level statements of a file that are not among the fingerprints `known`, the functions in them aside. */
export function changedStatements({ program }: SourceFile, known: ReadonlySet<string>): AnyNode[] {
  return program.body.filter((statement) => !('params' in statement) && !known.has(statementFingerprint(statement)));
}

/** Tells whether a function names something that those statements of `file` give a value to. */
export function readerOf(
  file: SourceFile,
  statements: readonly AnyNode[],
  all: readonly SourceFile[],
): (unit: Unit) => boolean {
  const names = new Set(statements.flatMap(partsSetBy).flatMap((part) => wordsIn(file.code, part)));
  for (const word of ['module', 'exports', 'prototype']) names.delete(word);
  const codeOf = new Map([...importersOf(file.path, all)].map(({ path, code }) => [path, code]));
  return ({ file: own, node }) =>
    names.size > 0 && wordsIn(codeOf.get(own) ?? '', node).some((word) => names.has(word));
}

/** The file, and those that import it by any way. */
export function importersOf(file: string, all: readonly SourceFile[]): Set<SourceFile> {
  const found = new Set(all.filter(({ path }) => path === file));
  for (const { path } of found)
    for (const other of all) if ([...other.imports.values()].includes(path)) found.add(other);
  return found;
}

const wordsIn = (code: string, { start, end }: AnyNode): string[] =>
  code.slice(start, end).match(/[\p{ID_Continue}$]+/gu) ?? [];

function partsSetBy(node: AnyNode): readonly AnyNode[] {
  switch (node.type) {
    case 'ExportNamedDeclaration':
      return node.declaration ? partsSetBy(node.declaration) : [];
    case 'ImportDeclaration':
      return node.specifiers.map(({ local }) => local);
    case 'VariableDeclaration':
      return node.declarations.map(({ id }) => id);
    case 'ClassDeclaration':
      return node.id ? [node.id] : [];
    case 'ExpressionStatement':
      return partsSetBy(node.expression);
    case 'AssignmentExpression':
      return [node.left];
    case 'CallExpression':
      return node.callee.type === 'MemberExpression' ? [node.callee.object] : [];
    default:
      // A loop or a condition may set anything that it names.
      return node.type.endsWith('Statement') ? [node] : [];
  }
}
