import type { Sequence } from '../../engine/model/sequence.js';
import { Effect, type Instance, type World } from '../../engine/world.js';
import { createOutside } from '../doubles/outside.js';
import { createProbes } from '../probes/probes.js';
import type { SubjectInfo } from '../protocol.js';
import { watchState } from '../state/module-state.js';
import { createWeb } from '../web/web.js';
import { acceptChanges, findDamage, isDamageRepeated } from './built-ins.js';
import type { Host } from './host.js';
import { installGlobals } from './install-globals.js';
import { atEnd, ledger, mark, report as reportUncaught } from './ledger.js';
import { createLoader } from './loading.js';
import { beginScript, captureOutput } from './output.js';
import { acceptInherited, captureStacks, closeBooks, drain, startAfresh } from './sequences.js';
import { defineGlobal } from './stand-in.js';
import { isIdle, nextTimer } from './timers.js';

/** Code without these words cannot queue a microtask, except through a built-in module. */
const DEFERS = /\b(?:async|Promise|process|queueMicrotask)\b|\.then\b/;

const DEPENDENCY = /(?:^|[\\/])node_modules[\\/]/;

/** Taken before the clock is replaced. */
const realTime = Date.now;

/** The world, and what the session needs of it besides. */
export interface WorldControl {
  readonly world: World;
  /** Set by the session while it takes care. */
  onBegin?: (sequence: Sequence) => void;
  onEnd?: () => void;
  hasLoaded: boolean;
  /** What was damaged beyond repair. */
  ruined?: string[];
  /** Like `repair`, but the next `repair` still names what this finds. */
  restoreBuiltIns(): string[];
  /** Drops a sequence that was cut off, and all that it had queued. */
  abandon(): void;
}

export function createWorld(host: Host, plan: SubjectInfo): WorldControl {
  const probeSet = createProbes(plan);
  // Code may evaluate the text of one of its own functions, which then looks for the probes among the globals.
  defineGlobal('__fossick', probeSet.runtime);
  const platform = installGlobals(host, probeSet.burn);
  const { bridged } = host;
  const { tick } = platform;
  const drainAll = () => drain(tick);
  const required = new Map<string, unknown>();
  /** A tick is nearly free, unless it crosses vm2's bridge. */
  let mayDefer = !bridged;
  let loadChangesBuiltIns = true;
  let unreported: string[] = [];
  /** The steps on the probes at the last look at the built-ins, until the next sequence or load. */
  let restoredAt = -1;

  const report = (replacement: unknown) => void host.ask(JSON.stringify({ ask: 'note', replacement }));
  // vm2 has no `Proxy`, and a subject that runs there imports nothing.
  const doubles = createOutside(
    { ledger, atEnd, watchMethods: probeSet.watchMethods, report },
    bridged ? undefined : plan.doubles,
  );

  const web = createWeb({
    traffic: ledger.traffic,
    site: () => probeSet.probes.last,
    builtin: (name) => platform.builtin(name),
    drain: drainAll,
    onWork: () => mark(Effect.drives),
  });

  const link = createLoader(plan, probeSet, drainAll, web, {
    imports: doubles.hooks,
    locals: host.locals ? host.locals.split(',') : [],
    ask: (request) => host.ask(request),
    evaluate(code, file) {
      mayDefer ||= DEFERS.test(code);
      if (ledger.sequence !== undefined && DEPENDENCY.test(file)) loadsLate();
      return host.evaluate(code, file);
    },
    builtin(name) {
      mayDefer = true;
      if (/^(node:)?http$/.test(name)) web.use();
      const module = platform.builtin(name);
      required.set(name.replace(/^node:/, ''), module);
      return module;
    },
  });

  function load(): Instance {
    // What the subject does to built-ins as it loads is accepted, so earlier damage must not pass for that.
    if (loadChangesBuiltIns) restoreBuiltIns();
    const { exports, failures, roots, scopes, servers, startScript } = link();
    if (!control.hasLoaded) doubles.loaded();
    restoredAt = -1;
    loadChangesBuiltIns &&= findDamage(false).names.length > 0;
    if (loadChangesBuiltIns) acceptBuiltIns();
    control.hasLoaded = true;
    const runScript: Instance['runScript'] = (module, args, input) => {
      const run = beginScript();
      mark(Effect.drives);
      platform.enterScript(module, args, input);
      const { loaded, forget } = startScript(module);
      atEnd(forget);
      loaded.then(
        () => Object.assign(run, { isLoaded: true }),
        (error) => reportUncaught(error, false),
      );
      return run;
    };
    return { exports, failures, servers, runScript, ...watchState(roots, scopes, new Set(required.values())) };
  }

  /** A dependency loads only once, so what it patches stays, even when a sequence is the first to require it. */
  function loadsLate(): void {
    if (ledger.cleanups.includes(acceptBuiltIns)) return;
    restoreBuiltIns();
    atEnd(acceptBuiltIns);
  }

  function restoreBuiltIns(): string[] {
    captureStacks(true);
    if (ledger.sequence === undefined && restoredAt === probeSet.probes.steps) return [];
    restoredAt = ledger.sequence === undefined ? probeSet.probes.steps : -1;
    const { names, lasting } = findDamage(true);
    if (lasting) control.ruined ??= names;
    else if (names.length > 0) unreported = [...new Set([...unreported, ...names])];
    return names;
  }

  const world: World = {
    probes: probeSet.probes,
    outside: doubles.outside,
    entries: plan.entries,
    root: plan.root,
    load,
    begin(sequence) {
      startAfresh();
      control.onBegin?.(sequence);
      ledger.sequence = sequence;
      restoredAt = -1;
      captureStacks(false);
      doubles.begin();
    },
    end() {
      if (mayDefer || !isIdle()) drainAll();
      closeBooks();
      captureStacks(true);
      if (isDamageRepeated()) {
        mark(Effect.pollutes);
        restoreBuiltIns();
      }
      control.onEnd?.();
      ledger.sequence = undefined;
      return ledger.effects;
    },
    get refusal() {
      return ledger.refusal;
    },
    get evaluated() {
      return ledger.evaluated;
    },
    get effects() {
      return ledger.effects;
    },
    get uncaught() {
      return ledger.uncaught;
    },
    realTime,
    drain: drainAll,
    nextTimer,
    web,
    captureOutput,
    setVariable: (name, value) => platform.setVariable(name, value),
    variablesRead: ledger.variablesRead,
    file: (name, content) => platform.file(name, content),
    readFile: (path) => platform.readFile(path),
    // What comes over the bridge is slow and not quite itself, so the engine gets it only if the subject wants it.
    builtin: (name) => (bridged ? required.get(name) : platform.builtin(name)),
    isDamaged: () => findDamage(false).names.length > 0,
    repair() {
      restoreBuiltIns();
      const names = control.ruined ?? unreported;
      unreported = [];
      return names;
    },
  };

  const control: WorldControl = {
    world,
    hasLoaded: false,
    restoreBuiltIns,
    abandon() {
      ledger.sequence = undefined;
      platform.discard();
      startAfresh();
    },
  };
  return control;
}

function acceptBuiltIns(): void {
  acceptChanges();
  acceptInherited();
}
