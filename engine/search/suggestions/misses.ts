import { isObject, isPlainObject } from '../../execute/exports.js';
import type { Site } from '../../inputs/sites.js';
import { hasKey } from '../../inputs/values.js';
import { isNode, type Value } from '../../model/value.js';
import { isSourceOf, textSuggestions } from './substitutions.js';
import { OPEN, type Suggestions } from './suggestions.js';

/** The code looked for `key` in `holder` and found nothing. Either of them may come from an input. `wanted` is what it hoped for. */
export function missed(
  suggestions: Suggestions,
  holder: unknown,
  key: string | number,
  called: boolean,
  wanted: Value,
): void {
  const name = String(key);
  const given = suggestions.sites.filter(({ live }) =>
    typeof live === 'string' ? isSourceOf(live, name) : live === key,
  );
  const holders = holder === undefined ? [] : suggestions.holding(holder);
  if (isObject(holder) && holders.length === 0) for (const { site } of given) lookedUp(suggestions, site, holder, key);
  if (typeof key === 'number' || name in Object.prototype) return;
  for (const { site } of wanted === undefined ? [] : holders) {
    const { value } = site;
    if (isNode(value) && value.kind === 'object' && !hasKey(value.entries, name))
      suggestions.offer(site, OPEN, () => ({ kind: 'object', entries: [...value.entries, [name, wanted]] }));
  }
  for (const { site } of holders) addField(suggestions, site, name, called, given.length === 0, holders.length);
  if (holders.length > 0 || !isPlainObject(holder) || given.length > 0) return;
  for (const { site } of called ? [] : suggestions.sites) renameInText(suggestions, site, Object.keys(holder), name);
  // Options are often copied before they are read.
  for (const { site } of suggestions.sites) {
    const { value } = site;
    if (!isNode(value) || value.kind !== 'object' || value.entries.length === 0) continue;
    if (value.entries.every(([own]) => Object.hasOwn(holder, own as string)))
      addField(suggestions, site, name, called, true, 2);
  }
}

/** A record that was parsed from a text lacks a key. The text may have it in the place of another. */
function renameInText(suggestions: Suggestions, site: Site, keys: readonly string[], wanted: string): void {
  const { value } = site;
  if (typeof value !== 'string' || !/^\w+$/.test(wanted)) return;
  const words: readonly string[] = value.match(/\w+/g) ?? [];
  const key = keys.findLast((own) => words.includes(own));
  if (key !== undefined) suggestions.offer(site, 4, () => value.replace(new RegExp(`\\b${key}\\b`), wanted));
}

/** An input was looked up in one of the subject's own tables. */
function lookedUp(suggestions: Suggestions, site: Site, table: object, key: string | number): void {
  const { random, lexicon } = suggestions.search;
  const keys: unknown[] = table instanceof Map || table instanceof Set ? [...table.keys()] : Object.keys(table);
  if (keys.length === 0 || Array.isArray(table)) return;
  const make = () => {
    const other = random.pick(keys);
    if (typeof other === 'string') lexicon.of(site.method).learnt.add(other, random);
    if (typeof site.value === 'string' && site.value !== key)
      return textSuggestions(random, site.value, String(key), String(other))[0]?.() ?? site.value;
    return isObject(other) || typeof other === 'symbol'
      ? site.value
      : typeof key === 'number'
        ? Number(other)
        : (other as Value);
  };
  for (let i = Math.min(3, keys.length); i > 0; i--) suggestions.offer(site, 4, make);
}

function addField(
  suggestions: Suggestions,
  site: Site,
  name: string,
  called: boolean,
  lasting: boolean,
  rivals: number,
): void {
  const { value, slot } = site;
  const isObjectAlready = isNode(value) && value.kind === 'object';
  if (isObjectAlready ? hasKey(value.entries, name) : name === 'length' || isNode(value) || isBuiltinMethod(name))
    return;
  const choice = (isObjectAlready ? slot.choiceFor(value, 'object') : undefined) ?? slot.choiceOf('object')!;
  // Another type's method was called, which says nothing of objects.
  if (isBuiltinMethod(name) && called) return;
  if (lasting && isObjectAlready && !(choice.strict && choice.type.kind === 'object' && choice.type.fields.length > 0))
    choice.learnField(name);
  if (called && choice.hasField(name)) choice.field(name).learn('function', 30);
  const { values } = suggestions.search.calls;
  suggestions.offer(site, (isObjectAlready ? 4 : 2) / rivals, (draft) => {
    const field = choice.field(name);
    const item = called ? values.of(field.choiceOf('function')!, field, draft, 2) : values.any(field, draft, 2);
    return { kind: 'object', entries: [...(isObjectAlready ? value.entries : []), [name, item]] };
  });
}

function isBuiltinMethod(name: string): boolean {
  return name !== 'length' && (name in String.prototype || name in Array.prototype || name in Number.prototype);
}
