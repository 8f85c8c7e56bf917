import { isObject } from '../../execute/exports.js';
import { hasKey } from '../../inputs/values.js';
import { BYTES_TYPES, type Entry, isNode, WEB_TYPES } from '../../model/value.js';
import { type Kind, kindOfValue } from '../../slots/kinds.js';
import type { Suggestions } from './suggestions.js';

const KINDS = new Set<string>([
  'number',
  'string',
  'boolean',
  'bigint',
  'symbol',
  'function',
  'object',
  'array',
  'undefined',
]);
const BUILTINS = new Set<string>([
  'Date',
  'RegExp',
  'Map',
  'Set',
  'Error',
  'Promise',
  'URL',
  ...BYTES_TYPES,
  ...WEB_TYPES,
]);

export function askedForType(suggestions: Suggestions, value: unknown, type: string): void {
  if (KINDS.has(type)) askedForKind(suggestions, value, type as Exclude<Kind, 'instance'>);
  if (type === 'symbol' && typeof value === 'string') offerSymbolKeys(suggestions, value);
}

/** The code asked whether a key is a symbol. */
function offerSymbolKeys(suggestions: Suggestions, key: string): void {
  for (const { site } of suggestions.sites) {
    const { value } = site;
    if (!isNode(value) || value.kind !== 'object' || !hasKey(value.entries, key)) continue;
    const entries = value.entries.map(
      ([own, item]): Entry => [typeof own === 'string' ? { registered: own } : own, item],
    );
    suggestions.offer(site, 3, () => ({ kind: 'object', entries }));
  }
}

export function askedForClass(suggestions: Suggestions, value: unknown, of: unknown): void {
  if (typeof of !== 'function' || !isObject(of.prototype)) return;
  const { types } = suggestions.search.catalog;
  const className = types.classNameOf(of.prototype);
  if (!className) {
    const name =
      of.name === 'Array' || of.name === 'Object' || of.name === 'Function' ? of.name.toLowerCase() : of.name;
    if (KINDS.has(name) || BUILTINS.has(name)) askedForKind(suggestions, value, name as Exclude<Kind, 'instance'>);
    return;
  }
  const holders = suggestions.holding(value);
  for (const { site } of holders) {
    if (holders.length === 1 && value !== undefined) site.slot.learnInstance(className);
    suggestions.offer(site, 3 / holders.length, (draft) => {
      const index = suggestions.search.calls.instance(draft, className);
      return index < 0 ? site.value : { kind: 'ref', index };
    });
  }
}

function askedForKind(suggestions: Suggestions, value: unknown, kind: Exclude<Kind, 'instance'>): void {
  const holders = suggestions.holding(value);
  for (const { site } of holders) {
    if (kindOfValue(site.value) === kind) continue;
    const sure = holders.length === 1 && value !== undefined;
    const choice = sure ? site.slot.learn(kind) : site.slot.strayOf(kind);
    suggestions.offer(site, 3 / holders.length, (draft) =>
      suggestions.search.calls.values.of(choice, site.slot, draft),
    );
  }
}
