import type { OutwardCall } from '../../engine/world.js';
import { memberOf } from '../isolation/views.js';
import { isObject, markerOf, proxies } from '../probes/values.js';
import type { Imports } from './imports.js';
import type { Origins } from './origins.js';
import { patch } from './patch.js';

/** Makes a function which is told of a method just before it is read, and shows `listener` the call if it is another's. */
export function methodTracer(
  origins: Origins,
  imports: Imports,
  atEnd: (cleanup: () => void) => void,
  listener: (call: OutwardCall) => void,
): (holder: unknown, key: string) => void {
  return (holder, key) => {
    if (!isObject(holder) || proxies.has(holder) || Array.isArray(holder) || key in Promise.prototype) return;
    const real: unknown = Reflect.get(holder, key);
    if (typeof real !== 'function' || markerOf(real) !== undefined) return;
    const origin = origins.of(holder);
    const imported = origin && { in: 'module' as const, module: origin.module, member: memberOf(origin.member, key) };
    const mayConnect = origin ? imports.connects(origin.module) : imports.mayConnect;
    function method(this: unknown, ...args: unknown[]) {
      const repeat = () => Reflect.apply(real as () => unknown, this, args);
      return traced({ holder, key, imported, mayConnect, repeat }, listener);
    }
    // The subject's read is the next one, and the other package's own reads must find the real method.
    const restore = patch(holder, key, {
      get() {
        restore();
        return method;
      },
    });
    atEnd(restore);
  };
}

/** Shows `call` to `listener`, and then makes it and notes its result. */
export function traced(call: OutwardCall, listener: (call: OutwardCall) => void): unknown {
  listener(call);
  call.result = call.repeat();
  call.hasReturned = true;
  return call.result;
}
