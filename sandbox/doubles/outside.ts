import { placeId, placeName } from '../../engine/model/double.js';
import type { Place } from '../../engine/model/operation.js';
import { Effect, type Outside, type OutwardCall } from '../../engine/world.js';
import { absentResult, methodAt, type Viewer } from '../isolation/views.js';
import type { DoubleRules, Replacement } from '../module-protocol.js';
import type { ImportHooks } from '../modules/link/host.js';
import { proxies } from '../probes/values.js';
import { ClientModules } from './clients.js';
import { Imports, moduleName } from './imports.js';
import { LoadRepair } from './load-repair.js';
import { Origins } from './origins.js';
import { patch } from './patch.js';
import { viewStarters } from './starters.js';
import { methodTracer, traced } from './trace.js';

type Callable = (...args: unknown[]) => unknown;

/** What doubles need of the world. */
export interface Books {
  readonly ledger: { effects: number; refusal: string | undefined; readonly loading: boolean };
  atEnd(cleanup: () => void): void;
  /** Has `listener` told of each method that the subject's own code is about to call. */
  watchMethods(listener: ((holder: unknown, key: string) => void) | undefined): void;
  report(replacement: Replacement): void;
}

/** The sandbox's side of doubles. With no `rules`, nothing is ever replaced. */
export function createOutside(books: Books, rules: DoubleRules | undefined) {
  const { ledger, atEnd } = books;
  /** The boundaries that are known, by `placeId`. The real function behind one is never called again. */
  const closed = new Map<string, { readonly place: Place; readonly holder?: object | undefined }>();
  const answers = new Map<string, Callable>();
  const viewers = new Map<string, Viewer>();
  const imports = new Imports(rules ?? { replace: [], keep: [] }, viewerOf);
  const repair = new LoadRepair(imports, ledger);
  const origins = new Origins();
  const clients = new ClientModules();
  let onCall: ((call: OutwardCall) => void) | undefined;

  function answer(place: Place, self: unknown, args: unknown[]): unknown {
    const double = answers.get(placeId(place));
    if (double) return Reflect.apply(double, self, args);
    if (outside.onUnanswered) return outside.onUnanswered(place, self, args);
    ledger.effects |= Effect.denied | Effect.unanswered;
    ledger.refusal ??= `${placeId(place)}, for which no double had an answer`;
    throw new Error(`No double answers ${placeId(place)}`);
  }

  function intercept(place: Place, holder: object, key: string): void {
    function value(this: unknown, ...args: unknown[]) {
      return answer(place, this, args);
    }
    if (!proxies.has(holder)) atEnd(patch(holder, key, { value, writable: true }));
  }

  function interceptIn(place: Place, object: object, from: string): void {
    const method = place.in === 'module' && methodAt(object, from, place.member);
    // A test's spy on an exported client hides what the support file does to all clients of its class.
    const isSpied =
      method &&
      [...closed.values()].some(
        (one) => one.holder === method[0] && one.place.in === 'export' && one.place.key === method[1],
      );
    if (method && !isSpied) intercept(place, ...method);
  }

  function install(place: Place, holder: object | undefined): void {
    if (place.in !== 'module') intercept(place, holder!, place.key);
    else for (const [object, from] of origins.loaded(place.module)) interceptIn(place, object, from);
  }

  function watchStart(module: string, from: string, object: object): void {
    if (module.startsWith('node:')) return;
    for (const undo of viewStarters(imports, { module, from, object }, viewerOf(module))) atEnd(undo);
  }

  function viewerOf(module: string): Viewer {
    const viewer: Viewer = viewers.get(module) ?? {
      call(member, self, args, real, constructs) {
        const place: Place = { in: 'module', module, member };
        if (ledger.loading) {
          if (!real || imports.replaced.has(`${module} ${member}`)) return absentResult(member, viewer, constructs);
          return repair.step({ module, member, constructs }, real);
        }
        if (!real) outside.close(place);
        if (!real || closed.has(placeId(place))) return answer(place, self, args);
        if (constructs || !onCall) return real();
        return traced({ holder: self, key: member, imported: place, mayConnect: true, repeat: real }, onCall);
      },
      handed(from, object) {
        origins.add(module, from, object, ledger.loading);
        if (ledger.loading) return watchStart(module, from, object);
        for (const { place } of closed.values())
          if (place.in === 'module' && place.module === module) interceptIn(place, object, from);
      },
      made(proxy, member) {
        proxies.add(proxy);
        if (imports.isAbsent(module)) clients.noteAbsent(proxy, module, member);
      },
    };
    viewers.set(module, viewer);
    return viewer;
  }

  const report = (replacement: Replacement) =>
    books.report({
      ...replacement,
      names: imports.namesOf(replacement.module),
      exported: clients.exportsFrom(replacement.module),
    });

  const outside: Outside = {
    isOpen: rules !== undefined,
    get mayConnect() {
      return imports.mayConnect;
    },
    onUnanswered: undefined,
    close(place, holder, imported = place) {
      const isKept = imports.isKept(placeName(place)) || (imported.in === 'module' && imports.isKept(imported.module));
      if (!rules || isKept || closed.has(placeId(place))) return false;
      closed.set(placeId(place), { place, holder });
      if (place.in === 'module') report({ module: place.module, how: 'answered', member: place.member, why: 'denied' });
      return true;
    },
    answer(place, holder, double) {
      const id = placeId(place);
      const isNew = outside.close(place, holder);
      if (answers.has(id) || !closed.has(id)) return false;
      if (isNew || closed.get(id)!.holder !== holder) install(place, holder);
      answers.set(id, double as Callable);
      return true;
    },
    trace(listener) {
      onCall = listener;
      books.watchMethods(listener && methodTracer(origins, imports, atEnd, listener));
    },
  };

  const hooks: ImportHooks = {
    isAbsent: imports.isAbsent,
    reader(specifier, dependency, name, read) {
      if (typeof dependency !== 'string' && dependency.definition.own) clients.noteImport(dependency, name, read);
      return imports.reader(specifier, dependency, name, read);
    },
    evaluating(specifier, dependency, evaluate) {
      const module = typeof dependency !== 'string' && moduleName(specifier, dependency);
      return module ? repair.step({ module }, evaluate) : evaluate();
    },
    beginLoad() {
      for (const module of viewers.keys())
        for (const [object, from] of origins.loaded(module)) watchStart(module, from, object);
    },
    repair: (load) => repair.repair(load).trial,
  };

  return {
    outside,
    hooks: rules && hooks,
    /** Tells the parent what loading needs. */
    loaded(): void {
      for (const replacement of imports.replaced.values()) report(replacement);
    },
    /** Closes the known boundaries for the sequence that begins. */
    begin(): void {
      if (closed.size === 0) return;
      answers.clear();
      for (const { place, holder } of closed.values()) install(place, holder);
    },
  };
}
