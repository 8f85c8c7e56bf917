import type { RealmName } from '../protocol.js';

/** What works inside vm2 just as it does in Node, although it is not plain ECMAScript or is listed as a fact. */
const FAITHFUL = new Set([
  ...['Date', 'Intl', 'console', 'global', 'globalThis'],
  ...['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'setImmediate', 'clearImmediate'],
]);
const SHOWN = 3;
/** vm2 parses and rewrites each module again, in every job and after every restart. */
const MOST_MODULES = 200;

/** Takes vm2 unless the subject uses something that vm2 lacks or changes. `platform` is `Facts.platform`. */
export function chooseRealm(
  asked: 'auto' | RealmName,
  platform: readonly string[],
  modules = 1,
): { realm: RealmName; reason: string } {
  const needs = listed(platform.filter(needsProcess).map(describe));
  if (asked === 'process') return { realm: asked, reason: 'as asked' };
  if (asked === 'vm2') {
    return {
      realm: asked,
      reason: needs ? `as asked, though the code uses ${needs}, which may differ there` : 'as asked',
    };
  }
  if (needs) return { realm: 'process', reason: `the code uses ${needs}` };
  if (modules > MOST_MODULES) return { realm: 'process', reason: `vm2 is slow to load over ${MOST_MODULES} modules` };
  return { realm: 'vm2', reason: 'the code needs nothing beyond plain JavaScript' };
}

function needsProcess(name: string): boolean {
  if (name === 'async' || name.includes(':')) return true;
  // A global that Node lacks too, such as the `define` or `window` of a UMD wrapper, is absent from both realms.
  return !FAITHFUL.has(name) && name in globalThis;
}

function describe(name: string): string {
  // Without this, "the code uses process" reads as if it were about the realm of that name.
  if (name === 'process') return "Node's process object";
  if (name === 'async') return 'async functions';
  return name.replace(/^dependency:/, 'the package ').replace(/^undeclared:/, 'the undeclared variable ');
}

function listed(names: readonly string[]): string {
  const shown = names.length > SHOWN ? [...names.slice(0, SHOWN), `${names.length - SHOWN} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}
