import type { SourceFile } from '../engine/model/source.js';
import { attempt } from './attempt.js';
import { CallGraph } from './linking/calls.js';
import { createFold, type Fold } from './linking/fold.js';
import { link } from './linking/link.js';
import { immediateArguments, type Resolver } from './linking/resolver.js';
import { type IndexedFile, indexFile } from './syntax/bindings.js';
import { type Routine, routineAt } from './syntax/tree.js';

/** The subject's files, indexed and linked: what every pass starts from. */
export interface Subject {
  readonly files: readonly IndexedFile[];
  /** The top level of each file is among them. */
  readonly routines: readonly Routine[];
  /** Those that run once, as the module loads. Their variables are module state. */
  readonly loaders: ReadonlySet<Routine>;
  readonly resolver: Resolver;
  readonly graph: CallGraph;
  readonly fold: Fold;
}

/** A function that is called on loading and defines this many others is the library's body, not one of its operations. */
const LIBRARY_SIZE = 12;

export function readSubject(sources: readonly SourceFile[]): Subject {
  const files = sources.flatMap((file) => attempt(() => [indexFile(file)], []));
  const routines = files.flatMap((file) => file.routines);
  const resolver = link(files);
  const graph = new CallGraph(resolver, routines);
  const loaders = new Set(files.map((file) => file.routines[0]!));
  for (const loader of loaders) {
    for (const inner of loader.inner) {
      const args = immediateArguments(inner.node);
      // The factory that a UMD wrapper is handed runs at once too.
      for (const node of args ? [inner.node, ...args] : []) if (routineAt(node)) loaders.add(routineAt(node)!);
    }
    for (const node of loader.nodes) {
      const [target] = node.type === 'CallExpression' ? graph.callAt(node).targets : [];
      if (target && target.inner.length >= LIBRARY_SIZE) loaders.add(target);
    }
  }
  return { files, routines, loaders, resolver, graph, fold: createFold(resolver) };
}
