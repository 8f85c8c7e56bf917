import type { Capture } from '../../engine/effects/effect.js';
import { EFFECTS } from '../../engine/effects/effects.js';
import { EPOCH } from '../../engine/model/test-case.js';
import { Effect } from '../../engine/world.js';
import { acceptChanges, protect } from './built-ins.js';
import type { Host, Platform } from './host.js';
import { atEnd, ledger, mark, noteVariable, report, unobserved } from './ledger.js';
import { installMath } from './math.js';
import { chargeNativeWork } from './native-work.js';
import { exit, print, setExitCode } from './output.js';
import { defineGlobal, defineLazyGlobal, standIn } from './stand-in.js';
import { STANDARD_GLOBALS } from './standard-globals.js';
import { timers } from './timers.js';

const { getPrototypeOf } = Object;

/** Replaces this realm's globals with virtual ones, and takes the result as what `repair` restores. */
export function installGlobals(host: Host, burn: (steps: number) => void): Platform {
  const console = {};
  const printLine: Capture['print'] = (stream, args) => print(stream, () => `${platform.format(args)}\n`);
  for (const effect of Object.values(EFFECTS)) effect.capture({ ledger, console, standIn, print: printLine });
  installMath();
  const platform: Platform = host.connect({
    timers,
    console,
    mark,
    report,
    noteVariable,
    atEnd,
    unobserved,
    protect,
    isLoading: () => ledger.loading,
    isStarting: () => ledger.loading || ledger.script !== undefined,
    print,
    setExitCode,
    exitCode: () => ledger.output?.exitCode,
    exit,
    traffic: ledger.traffic,
    elapsed() {
      mark(Effect.clock);
      return ledger.now - EPOCH;
    },
    chargeBytes: chargeNativeWork(burn),
  });
  for (const [name, value] of Object.entries({ ...timers, console })) defineGlobal(name, value);
  for (const name of platform.globals.split(',')) defineLazyGlobal(name, () => platform.global(name));

  protect('console', console);
  for (const name of [...STANDARD_GLOBALS, 'Intl']) protect(name, Reflect.get(globalThis, name));
  for (const [name, object] of Object.entries(hiddenBuiltIns())) protect(name, object);
  // After `Object`: in vm2, Node aborts on describing a global while `Object.prototype` has a `get` or a `value`.
  protect('', globalThis);
  acceptChanges();
  return platform;
}

function hiddenBuiltIns(): Record<string, unknown> {
  const arrayIterator = getPrototypeOf([].values());
  return {
    TypedArray: getPrototypeOf(Uint8Array),
    'Iterator.prototype': getPrototypeOf(arrayIterator),
    'ArrayIterator.prototype': arrayIterator,
    'MapIterator.prototype': getPrototypeOf(new Map().values()),
    'SetIterator.prototype': getPrototypeOf(new Set().values()),
    'StringIterator.prototype': getPrototypeOf(''[Symbol.iterator]()),
    'Generator.prototype': getPrototypeOf(function* () {}).prototype,
  };
}
