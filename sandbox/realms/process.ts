import { Buffer, constants } from 'node:buffer';
import { Console } from 'node:console';
import { EventEmitter } from 'node:events';
import { promisify } from 'node:util';
import { runInThisContext } from 'node:vm';
import { defineGlobal, standIn } from '../world/stand-in.js';
import { compileAtOnce } from './node/thread-pool.js';
import { timerPromises } from './node/time.js';
import type { Realm } from './realm.js';
import type { Surroundings } from './surroundings.js';

/** The child's main realm, in which `Buffer`, `URL`, streams and `instanceof` are as in any Node program. */
export function processRealm(): Realm {
  return {
    bridged: false,
    runOwn: (script) => script.runInThisContext(),
    evaluate: (code, filename) => runInThisContext(code, { filename, displayErrors: false }),
    adapt,
  };
}

function adapt({ world }: Surroundings): void {
  Object.assign(world.console, { Console });
  const promises = timerPromises(world.timers);
  for (const name of ['setTimeout', 'setImmediate'] as const) {
    Object.defineProperty(world.timers[name], promisify.custom, { value: promises[name] });
  }
  standIn(AbortSignal, 'timeout', (delay: number) => {
    const controller = new AbortController();
    const abort = () => controller.abort(new DOMException('The operation was aborted due to timeout', 'TimeoutError'));
    world.timers.setTimeout(abort, delay).unref();
    return controller.signal;
  });
  for (const name of ['alloc', 'allocUnsafe', 'allocUnsafeSlow'] as const) {
    const allocate: (size: number, ...rest: never[]) => Buffer = Buffer[name];
    standIn(Buffer, name, (size: number, ...rest: never[]) => {
      if (size <= constants.MAX_LENGTH) world.chargeBytes(size);
      return allocate(size, ...rest);
    });
  }
  compileAtOnce(Reflect.get(globalThis, 'WebAssembly'));
  // Node's own is a getter and a setter, behind which `repair` would see no change.
  defineGlobal('Buffer', Buffer);
  for (const [name, value] of Object.entries({ Buffer, EventEmitter, URL, URLSearchParams }))
    world.protect(name, value);
}
