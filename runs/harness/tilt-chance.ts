import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';

/** Code that draws until it gets what it wants must get there in the end. */
const TILTED_DRAWS = 20;
const MARGIN = 0.02;

/**
 * Makes the first draws of each test come out at one end of their range. A test that depends on chance which it has not
 * pinned, as when the subject took `Math.random` while it loaded, could otherwise pass both runs by luck.
 * Returns what to call before each test.
 */
export function tiltChance(luck: 'low' | 'high'): () => void {
  const [{ random }, { randomInt }] = [Math, crypto];
  let left = 0;
  Math.random = () => (left-- > 0 ? (luck === 'low' ? 0 : 1 - MARGIN) + MARGIN * random() : random());
  crypto.randomInt = new Proxy(randomInt, {
    apply(target, self, args: unknown[]) {
      const drawn: unknown = Reflect.apply(target, self, args);
      if (typeof drawn !== 'number' || left-- <= 0) return drawn;
      const [least, limit] = (args.length > 1 ? args : [0, ...args]) as [number, number];
      return luck === 'low' ? least : limit - 1;
    },
  });
  syncBuiltinESMExports();
  return () => {
    left = TILTED_DRAWS;
  };
}
