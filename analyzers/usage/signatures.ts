import type { Kind } from '../builtins.js';

/** The kinds that built-ins expect, by position. The last one repeats where it ends in `...`; `_` is anything. */
type Table = readonly (readonly [RegExp, string])[];

const FUNCTIONS: Table = [
  [/^Math\./, 'number...'],
  [/^(Number\.)?parse(Int|Float)$/, 'string|number number'],
  [/^(Number\.)?is(NaN|Finite|Integer|SafeInteger)$|^Array$|^Buffer\.alloc|^Date\.UTC$/, 'number'],
  [/^String\.from/, 'number...'],
  [/^Number$/, 'number|string'],
  [/^BigInt$/, 'number|bigint|string'],
  [/^Boolean$/, 'boolean'],
  [/^Date$/, 'number|string|Date number...'],
  [/^RegExp$/, 'string|RegExp string'],
  [/^(String|JSON\.parse|Date\.parse|(en|de)codeURI(Component)?|(un)?escape|atob|btoa|Symbol\.for)$/, 'string'],
  [/^(node:url\.)?(URL|parse)$|^node:path\./, 'string...'],
  [/^Array\.isArray$|^Promise\.(all|allSettled|race|any)$|^(Map|Set|Object\.fromEntries)$/, 'array'],
  [/^Array\.from$/, 'array|Iterable function'],
  [/^Object\.(keys|values|entries|getOwnProperty\w+|getPrototypeOf|freeze)$|^Reflect\.ownKeys$/, 'object'],
  [/^Object\.(hasOwn|defineProperty)$/, 'object string'],
  [/^(node:buffer\.)?Buffer\.isBuffer$/, 'Buffer'],
  [/^(node:buffer\.)?Buffer\.(from|byteLength)$/, 'string|Buffer'],
  [/^ArrayBuffer\.isView$/, 'Uint8Array'],
  [/^DataView$/, 'ArrayBuffer number number'],
  [/^(Ui|I)nt\d+Array$|^Float\d+Array$/, 'number|array'],
  [/^set(Timeout|Interval)$/, 'function number'],
  [/^(setImmediate|queueMicrotask|process\.nextTick|Promise|node:util\.promisify)$/, 'function'],
  [/^(node:fs|dependency:(graceful-fs|fs-extra))\b.*\.(rename|copy|cp|link|symlink|move)\w*$/, 'Path Path'],
  [/^(node:fs|dependency:(graceful-fs|fs-extra))\b.*\.(write|append)File\w*$/, 'Path string'],
  [/^(node:fs|dependency:(graceful-fs|fs-extra))\b.*\.(?!(read|write|close|f[a-z]+)(Sync)?$)\w+$/, 'Path'],
];

const METHODS: Table = [
  [/^(test|exec|startsWith|endsWith|localeCompare|join|hasOwnProperty|emit)$/, 'string'],
  [/^(slice|substring|substr|subarray|splice)$/, 'number number'],
  [/^(charAt|charCodeAt|codePointAt|at|repeat|toFixed|toPrecision|toExponential|toString|flat)$/, 'number'],
  [/^set(UTC)?(FullYear|Month|Date|Hours|Minutes|Seconds|Milliseconds|Time)$/, 'number...'],
  [/^pad(Start|End)$/, 'number string'],
  [/^(split|match|matchAll|search)$/, 'string|RegExp number'],
  [/^replace(All)?$/, 'string|RegExp string'],
  [/^(indexOf|lastIndexOf|includes)$/, '_ number'],
  [/^(forEach|map|flatMap|filter|some|every|find\w*|reduce(Right)?|sort|catch|finally)$/, 'function'],
  [/^then$/, 'function function'],
  [/^(on|once|off|addListener|removeListener)$/, 'string function'],
  [/^concat$/, 'array'],
  [/^pipe$/, 'Writable'],
];

/** The kinds that a built-in function, or else a built-in method of that name, takes at `index`. */
export function expectedKinds(external: string | undefined, method: string | undefined, index: number): Kind[] {
  const find = (table: Table, name: string | undefined) =>
    name === undefined ? undefined : table.find(([names]) => names.test(name))?.[1];
  const positions = (find(FUNCTIONS, external) ?? find(METHODS, method))?.split(' ') ?? [];
  const last = positions.at(-1);
  const expected = positions[index] ?? (last?.endsWith('...') ? last : '_');
  return expected === '_' ? [] : expected.replace('...', '').split('|');
}
