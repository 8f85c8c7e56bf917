import type { EntryModule, LoadFailure } from '../../engine/model/entry.js';
import { createCatalogue, type Source } from './link/catalogue.js';
import { causeOf, describe, LOAD_FAULTS, type LoadFault } from './link/failure.js';
import { createGraph, type Graph } from './link/graph.js';
import type { LinkerHost } from './link/host.js';
import type { Instance } from './link/instance.js';

export interface Loaded {
  /** By `EntryModule.module`: the namespace of an ES module, `module.exports` of any other. */
  readonly exports: Map<string, unknown>;
  readonly failures: LoadFailure[];
  /** The exports of every own module. */
  readonly roots: unknown[];
  /** Evaluates a module as the main one. `forget` drops it, and all that has been loaded since. */
  startScript(module: string): { readonly loaded: Promise<void>; readonly forget: () => void };
}

export interface Linker {
  /** Evaluates the package's own modules afresh. Dependencies load once. */
  load(entries: readonly EntryModule[], setup: readonly string[]): Loaded;
  /** The same where a top-level `await` may wait for real files or timers. */
  loadInTime(entries: readonly EntryModule[], setup: readonly string[]): Promise<Loaded>;
  /** Has the next load evaluate the dependencies again. */
  forgetDependencies(): void;
}

type Attempt = { readonly exports: unknown } | { readonly failure: Omit<LoadFailure, 'module'> };

export function createLinker(host: LinkerHost): Linker {
  const catalogue = createCatalogue(host);
  const dependencies = new Map<Source, Instance>();
  /** Modules that have loaded before. If one fails later, a mutant is the cause, and the chain is of no interest. */
  const sound = new Set<Source>();
  const tried = new Set<Source>();
  const blamed = new Map<Source, Source[]>();

  /**
   * What a misbehaving load evaluated is forgotten, so that every other module which imports the guilty one runs it
   * again and gets the same verdict, while the innocent ones stay usable.
   */
  function guarded(graph: Graph, source: Source) {
    const undo = graph.checkpoint();
    let outcome: ReturnType<Graph['run']>;
    const verdict = host.guard(() => {
      outcome = graph.run(source);
    }, source.definition.name);
    if (verdict || !outcome) undo();
    return { verdict, outcome };
  }

  /** The first load of an entry, with doubles for what would stop it. */
  function repaired(graph: Graph, source: Source) {
    if (!host.imports?.repair || tried.has(source)) return guarded(graph, source);
    tried.add(source);
    return host.imports.repair(() => {
      const undo = graph.checkpoint();
      const { verdict, outcome } = guarded(graph, source);
      const error = outcome && 'error' in outcome ? outcome.error : undefined;
      const thrown = outcome ? error !== undefined && causeOf(error) : 'pending';
      return { verdict, outcome, error, undo, failure: (verdict !== 'pending' && verdict) || thrown || verdict };
    });
  }

  /** Follows the imports that earn `verdict` when loaded alone, and for the same refusal. */
  function blame(graph: Graph, verdict: LoadFault, refusal: string | undefined, chain: Source[]): Source[] {
    const last = chain[chain.length - 1]!;
    const known = blamed.get(last);
    if (known) return [...chain.slice(0, -1), ...known];
    const isGuilty = (source: Source) =>
      !chain.includes(source) &&
      guarded(graph, source).verdict === verdict &&
      (!refusal || host.refusal?.() === refusal);
    const next = last.definition.own ? [...last.imported].find(isGuilty) : undefined;
    const whole = next ? blame(graph, verdict, refusal, [...chain, next]) : chain;
    blamed.set(last, whole.slice(chain.length - 1));
    return whole;
  }

  function attempt(graph: Graph, module: string): Attempt {
    const resolution = catalogue.resolve(undefined, module, 'require');
    if (!('file' in resolution)) {
      const message = 'problem' in resolution ? resolution.problem.message : `${module} is a built-in module`;
      return { failure: { cause: 'missing', message, chain: [module] } };
    }
    const source = catalogue.source(resolution.file);
    const { verdict, outcome } = repaired(graph, source);
    const refusal = verdict === 'denied' ? host.refusal?.() : undefined;
    // The loader of an add-on may try a process or a file of the system's before it gives up.
    if (outcome && 'error' in outcome && (!verdict || verdict === 'pending' || causeOf(outcome.error) === 'native')) {
      const chain = names(pathBetween(source, outcome.culprit));
      return { failure: { cause: causeOf(outcome.error), message: describe(outcome.error), chain } };
    }
    if (!verdict && outcome && 'exports' in outcome) {
      sound.add(source);
      return outcome;
    }
    const chain = names(verdict && !sound.has(source) ? blame(graph, verdict, refusal, [source]) : [source]);
    const what = verdict ? LOAD_FAULTS[verdict] : 'awaits something that never settles';
    const message = `Loading ${chain[chain.length - 1]} ${what}${refusal ? `: ${refusal}` : ''}`;
    return { failure: { cause: refusal === 'process.dlopen' ? 'native' : (verdict ?? 'pending'), message, chain } };
  }

  function loadInto(graph: Graph, entries: readonly EntryModule[], setup: readonly string[]): Loaded {
    const exports = new Map<string, unknown>();
    const failures: LoadFailure[] = [];
    const spoiled = setup.map((module) => attempt(graph, module)).find((result) => 'failure' in result);
    for (const { module } of entries) {
      const result = spoiled ?? attempt(graph, module);
      if ('exports' in result) exports.set(module, result.exports);
      else failures.push({ module, ...result.failure, chain: [...(spoiled ? [module] : []), ...result.failure.chain] });
    }
    const startScript = (module: string) => {
      const forget = graph.checkpoint();
      const { file } = catalogue.resolve(undefined, module, 'require') as { file: string };
      return { loaded: graph.runAsMain(catalogue.source(file)), forget };
    };
    return { exports, failures, roots: graph.roots(), startScript };
  }

  return {
    load: (entries, setup) => loadInto(createGraph(host, catalogue, dependencies), entries, setup),
    forgetDependencies: () => dependencies.clear(),
    async loadInTime(entries, setup) {
      const graph = createGraph(host, catalogue, dependencies);
      for (const module of [...setup, ...entries.map((entry) => entry.module)]) {
        const resolution = catalogue.resolve(undefined, module, 'require');
        if ('file' in resolution) await graph.settle(catalogue.source(resolution.file));
      }
      return loadInto(graph, entries, setup);
    },
  };
}

const names = (chain: readonly Source[]) => chain.map((source) => source.definition.name);

/** The shortest chain of imports. */
function pathBetween(from: Source, to: Source): Source[] {
  const paths = new Map([[from, [from]]]);
  for (const [source, path] of paths) {
    if (source === to) return path;
    for (const next of source.imported) if (!paths.has(next)) paths.set(next, [...path, next]);
  }
  return [from];
}
