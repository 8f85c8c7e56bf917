import type { Random } from '../random.js';
import type { Slot } from '../slots/slot.js';
import type { Lexicon } from './lexicon.js';
import { anyNumber, nudged } from './numbers.js';
import { samplerOf } from './vocabulary.js';

export const WORDS = ['a', 'b', 'c', 'foo', 'bar', 'hello'];
const UNUSUAL = [
  '',
  '',
  ' ',
  'A',
  'Hello World',
  'a b',
  'a.b',
  'a-b',
  'a,b',
  'a\nb',
  '\u00e9',
  '\u{1f600}',
  '\t',
  '\0',
  'x1',
];
const INHERITED = ['__proto__', 'constructor', 'prototype', 'toString', 'length'];
const PUNCTUATION = ' .,-+_:;/\\=*#"\'\n()[]{}<>!?&|%@~^$';
const LETTERS = 'abcdexyzABXZ0123459';
const TOKEN = /\d+|[A-Za-z]+|\s+|./gsu;
const LONGEST = 400;

/** What strings are made from. */
export interface StringSources {
  readonly random: Random;
  readonly lexicon: Lexicon;
}

export function anyString(sources: StringSources, slot: Slot): string {
  const { random, lexicon } = sources;
  if (slot.patterns.length > 0 && random.chance(0.55)) return fromPattern(sources, slot) ?? '';
  const { strings } = slot.naturals;
  if (strings.length > 0 && random.chance(0.15)) return random.pick(strings);
  const roll = random.below(100);
  if (roll < 26) return random.pick(WORDS);
  if (roll < 32) return random.pick(UNUSUAL);
  if (roll < 54) return lexicon.string() ?? random.pick(WORDS);
  if (roll < 64) return lexicon.producedString() ?? random.pick(WORDS);
  if (roll < 70) return String(anyNumber(random, lexicon));
  if (roll < 71) return random.pick(INHERITED);
  if (roll < 86) return fromPattern(sources, slot) ?? random.pick(WORDS);
  let text = '';
  for (let count = random.between(2, 5); count > 0; count--) text += anyToken(sources);
  return text;
}

function fromPattern({ random, lexicon }: StringSources, slot: Slot): string | undefined {
  const pattern = slot.patterns.length > 0 && random.chance(0.8) ? random.pick(slot.patterns) : lexicon.pattern();
  const sampler = pattern && samplerOf(pattern);
  return random.chance(0.8) ? sampler?.match(random) : sampler?.nearMiss(random);
}

function anyToken({ random, lexicon }: StringSources): string {
  const roll = random.below(20);
  if (roll < 8) return lexicon.string() ?? random.pick(PUNCTUATION);
  if (roll < 11) return random.pick(WORDS);
  if (roll < 14) return String(random.below(random.pick([3, 10, 100])));
  if (roll < 17) return random.pick(PUNCTUATION);
  if (roll === 17) return random.chance(0.3) ? random.pick(INHERITED) : random.pick(UNUSUAL);
  const pattern = lexicon.pattern();
  const sampler = pattern && samplerOf(pattern);
  if (!sampler) return random.pick(LETTERS);
  return roll === 18 && sampler.tokens.length > 0 ? random.pick(sampler.tokens) : sampler.match(random);
}

/** Impurity's fuzzing of a string: one insert, removal, replacement or substring. */
export function fuzzed(random: Random, text: string): string {
  const at = random.below(text.length + 1);
  const character = random.pick(random.chance(0.5) ? LETTERS : PUNCTUATION);
  switch (random.below(4)) {
    case 0:
      return text.slice(0, at) + character + text.slice(at);
    case 1:
      return text.slice(0, at) + text.slice(at + 1);
    case 2:
      return text.slice(0, at) + character + text.slice(at + 1);
    default:
      return text.slice(at, random.between(at, text.length));
  }
}

/** One edit of `text`, by characters, by tokens, or by splicing it with another string of the slot. */
export function editedString(sources: StringSources, text: string, slot: Slot): string {
  const edited = edit(sources, text, slot);
  return edited.length > LONGEST ? text : edited;
}

function edit(sources: StringSources, text: string, slot: Slot): string {
  const { random } = sources;
  const roll = random.below(100);
  if (roll < 14) return fuzzed(random, text);
  if (roll < 24) return text + anyToken(sources);
  if (roll < 30) return anyToken(sources) + text;
  if (roll < 35) return shifted(random, text);
  if (roll < 37) return random.chance(0.5) ? text.toUpperCase() : text.toLowerCase();
  if (roll < 45) return text + (random.chance(0.5) ? anyToken(sources) : random.pick(' \n,')) + peerOf(sources, slot);

  const tokens: string[] = text.match(TOKEN) ?? [''];
  const at = random.below(tokens.length);
  const span = random.between(1, 3);
  if (roll < 60) tokens.splice(at, 0, anyToken(sources));
  else if (roll < 72) tokens[at] = anyToken(sources);
  else if (roll < 80) tokens.splice(at, span);
  else if (roll < 83)
    tokens.splice(
      at,
      0,
      tokens
        .slice(at, at + span)
        .join('')
        .repeat(random.pick([1, 1, 2, 8, 30])),
    );
  else if (roll < 92) {
    const digits = tokens.flatMap((token, i) => (/^\d/.test(token) ? [i] : []));
    const i = digits.length > 0 ? random.pick(digits) : at;
    tokens[i] = String(random.chance(0.5) ? random.below(4) : Math.abs(nudged(random, Number(tokens[i]))));
  } else {
    const others = peerOf(sources, slot).match(TOKEN) ?? [];
    const from = random.below(others.length);
    if (random.chance(0.5)) tokens.splice(at, tokens.length, ...others.slice(from));
    else tokens.splice(at, random.below(3), ...others.slice(from, from + random.between(1, 6)));
  }
  return tokens.join('');
}

/** Local search on one character. */
function shifted(random: Random, text: string): string {
  if (text === '') return random.pick(LETTERS);
  const at = random.below(text.length);
  const code = text.charCodeAt(at) + (random.chance(0.5) ? 1 : -1) * 2 ** random.below(random.pick([1, 6]));
  return code < 32 || code > 126 ? text : text.slice(0, at) + String.fromCharCode(code) + text.slice(at + 1);
}

function peerOf(sources: StringSources, slot: Slot): string {
  const peer = slot.samples.length > 0 && sources.random.chance(0.6) ? sources.random.pick(slot.samples) : undefined;
  return typeof peer === 'string' ? peer : anyString(sources, slot);
}
