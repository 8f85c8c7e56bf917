import { memberOf, type Viewer, viewOf } from '../isolation/views.js';
import { proxies } from '../probes/values.js';
import type { Imports } from './imports.js';
import { patch } from './patch.js';

/** The methods by which code starts a client, and the classes by which it opens a log, as it loads. */
const STARTERS = [
  ...['connect', '$connect', 'authenticate', 'sync', 'initialize', 'init', 'start', 'open'],
  ...['ping', 'query', 'getConnection', 'verify', 'File', 'DailyRotateFile'],
];

export const isStarter = (member: string): boolean =>
  member.includes('.') && STARTERS.includes(member.split('.').at(-1)!);

/**
 * A view stops at the objects that a module hands over. This shows `viewer` the starters of one: those that are skipped,
 * and all while the cause of a failed load is sought. It returns what undoes that.
 */
export function viewStarters(
  imports: Imports,
  { module, from, object }: { module: string; from: string; object: object },
  viewer: Viewer,
): (() => void)[] {
  const isWanted = (key: string) => imports.viewsAll || imports.replaced.has(`${module} ${memberOf(from, key)}`);
  return (proxies.has(object) ? [] : STARTERS.filter(isWanted)).flatMap((key) => {
    const real: unknown = Reflect.get(object, key);
    if (typeof real !== 'function') return [];
    const value = viewOf(real, memberOf(from, key), viewer);
    const restore = patch(object, key, { value, writable: true });
    // The code may have put its own there since, as in `pool.query = promisify(pool.query)`.
    return () => Reflect.get(object, key) === value && restore();
  });
}
