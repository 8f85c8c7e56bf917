import { Buffer } from 'node:buffer';
import type { KeyObject } from 'node:crypto';
import { Effect } from '../../../engine/world.js';
import type { Services } from '../../world/host.js';
import { requireReal } from '../bundles.js';
import { type AnyFunction, amended, type Module, withCallback } from '../surroundings.js';
import { offThreadPool, unfinishable } from './thread-pool.js';

type Crypto = typeof import('node:crypto');

/** `{"alg"` in base 64. */
const TOKEN_START = 'eyJhbGci';

/**
 * `node:crypto` with marked randomness. The bytes come from a counter, so that a seed fixes a run; it never starts
 * again, so that a value which rests on them does not repeat and is never asserted.
 */
export function virtualCrypto(world: Services): Module {
  const real = requireReal<Crypto>('node:crypto');
  let counter = 0;

  function bytes(size: number): Buffer {
    world.mark(Effect.random);
    world.chargeBytes(size);
    if (size === 0) return Buffer.alloc(0);
    return real.createHash('shake128', { outputLength: size }).update(String(counter++)).digest();
  }
  // Each calls the real function first, which checks the arguments.
  function fill(target: NodeJS.ArrayBufferView | ArrayBuffer, offset = 0, size?: number) {
    real.randomFillSync(target as Buffer, offset, size);
    const whole = ArrayBuffer.isView(target)
      ? Buffer.from(target.buffer, target.byteOffset, target.byteLength)
      : Buffer.from(target);
    const unit = (target as Uint8Array).BYTES_PER_ELEMENT ?? 1;
    const part = whole.subarray(offset * unit, size === undefined ? undefined : (offset + size) * unit);
    part.set(bytes(part.length));
    return target;
  }
  function randomBytes(size: number) {
    world.chargeBytes(size);
    return fill(real.randomBytes(size));
  }
  function randomInt(...bounds: [number, number]) {
    real.randomInt(...bounds);
    const [least, limit] = bounds[1] === undefined ? [0, bounds[0]] : bounds;
    return least + (bytes(6).readUIntBE(0, 6) % (limit - least));
  }
  function randomUUID() {
    return bytes(15)
      .toString('hex')
      .replace(/(.{8})(.{4})(.{3})(.{3})/, '$1-$2-4$3-a$4-');
  }
  /** Notes the key of a token's signature, so that a request can carry one that the code accepts. */
  function createHmac(algorithm: string, key: string | KeyObject, ...rest: []) {
    const hmac = real.createHmac(algorithm, key, ...rest);
    const update = (data: string, ...more: []) => {
      if (String(data).startsWith(TOKEN_START))
        world.traffic.keys.push(String(key instanceof real.KeyObject ? key.export() : key));
      return Object.getPrototypeOf(hmac).update.call(hmac, data, ...more);
    };
    return Object.defineProperty(hmac, 'update', { value: update });
  }
  /** Token libraries try every secret as a key pair first, which takes longer than the rest of a request. */
  function failingAtOnce(create: (key: string) => KeyObject): (key: string) => KeyObject {
    let last: { key: string; error: unknown } | undefined;
    return (key) => {
      if (last && last.key === key) throw last.error;
      try {
        return create(key);
      } catch (error) {
        if (typeof key === 'string') last = { key, error };
        throw error;
      }
    };
  }
  const getRandomValues = (target: Uint8Array) => fill(real.getRandomValues(target));
  const eitherWay = (work: (...args: never[]) => unknown): AnyFunction => {
    const later = withCallback(world, work as AnyFunction);
    return (...args) => (typeof args.at(-1) === 'function' ? later : (work as AnyFunction))(...args);
  };

  const methods = Object.getOwnPropertyNames(Object.getPrototypeOf(real.subtle)).filter(
    (name) => name !== 'constructor',
  );
  const subtle = Object.fromEntries(methods.map((name) => [name, unfinishable(world, () => new Promise(() => {}))]));
  subtle.digest = async (algorithm, data) => {
    const name = typeof algorithm === 'string' ? algorithm : (algorithm as { name: string }).name;
    const input = data instanceof ArrayBuffer ? new Uint8Array(data) : (data as Uint8Array);
    return Uint8Array.from(real.createHash(name.replace('-', '')).update(input).digest()).buffer;
  };
  return amended(real, {
    ...offThreadPool(world, real),
    ...Object.fromEntries(
      ['randomBytes', 'pseudoRandomBytes', 'prng', 'rng'].map((name) => [name, eitherWay(randomBytes)]),
    ),
    randomInt: eitherWay(randomInt),
    randomFill: withCallback(world, fill as AnyFunction),
    randomFillSync: fill,
    randomUUID,
    createHmac,
    createPublicKey: failingAtOnce(real.createPublicKey),
    createPrivateKey: failingAtOnce(real.createPrivateKey),
    getRandomValues,
    subtle,
    webcrypto: { getRandomValues, randomUUID, subtle },
  });
}
