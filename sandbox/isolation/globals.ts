import type { Table } from './patches.js';

/** The globals of Node, the DOM, test runners and coverage tools that hold instances. */
const PLATFORM =
  /^(global|process|console|crypto|performance|navigator|window|self|top|parent|document|location|vi|chai|jasmine|jsdom|happyDOM)$|jest|vitest|coverage|fossick|stryker/i;
const PLATFORM_SYMBOL = /^(nodejs|undici|\$\$|tap|ts-node|tsx)|expect|matchers|state|handlers/i;
/** A shorter value of a variable could be in any text by chance. */
const TELLING = 4;

function holdsLive(value: unknown, variables: readonly string[], depth = 3): boolean {
  if (typeof value === 'string') return variables.some((text) => value.includes(text));
  if (typeof value !== 'object' || value === null) return false;
  if (!/^(Object|Array|undefined)$/.test(Object.getPrototypeOf(value)?.constructor?.name)) return true;
  const members = Object.values(Object.getOwnPropertyDescriptors(value));
  return depth > 0 && members.some((member) => holdsLive(member.value, variables, depth - 1));
}

/** The values that the real environment has, and the tests' own has not. */
export function valuesBeyond(real: Table, own: Table): string[] {
  const isPlain = (name: string) => /^(NODE_ENV|LANG|LC_\w+|TZ|CI|USER|LOGNAME|PWD|HOME|TERM\w*|npm_\w+)$/.test(name);
  const names = Object.keys(real).filter((name) => !isPlain(name) && real[name] !== own[name]);
  return names
    .map((name) => String(real[name]))
    .filter((text) => text.length >= TELLING && !/^(true|false)$/.test(text));
}

/** The project's globals that hold a live object, as after `globalThis.db ??= connect()`, or one of `variables`. */
export function liveGlobals(variables: readonly string[]): (string | symbol)[] {
  const symbols = Object.getOwnPropertySymbols(globalThis).filter((symbol) => {
    const name = Symbol.keyFor(symbol);
    return name !== undefined && !PLATFORM.test(name) && !PLATFORM_SYMBOL.test(name);
  });
  // A jsdom window keeps its own state under names such as `_document`.
  const isPlatforms = (name: string) => PLATFORM.test(name) || ('_globalProxy' in globalThis && /^_[a-z]/.test(name));
  return [...Object.keys(globalThis).filter((name) => !isPlatforms(name)), ...symbols].filter((key) => {
    const { value, configurable } = Object.getOwnPropertyDescriptor(globalThis, key) ?? {};
    return configurable === true && holdsLive(value, variables);
  });
}

/**
 * All copies of signal-exit, on which many packages clean up, share one list of handlers. Returns a function that
 * takes those off it which have been added since.
 */
export function noteExitHandlers(): () => void {
  const lists = (): [Table, string][] =>
    [
      [Object(Reflect.get(process, '__signal_exit_emitter__'))._events, ['exit', 'afterexit']],
      [Object(Reflect.get(globalThis, Symbol.for('signal-exit emitter'))).listeners, ['exit', 'afterExit']],
    ].flatMap(([holder, events]) => (holder ? events.map((event: string) => [holder, event]) : []));
  const before = new Set(lists().flatMap(([holder, event]) => holder[event]));
  return () => {
    for (const [holder, event] of lists())
      holder[event] = [holder[event] ?? []].flat().filter((one) => before.has(one));
  };
}
