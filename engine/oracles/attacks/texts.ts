import type { Site } from '../../inputs/sites.js';
import { samplerOf } from '../../inputs/vocabulary.js';
import type { Random } from '../../random.js';
import type { Search } from '../../search/search.js';

export const MARKS = [...' \\"\'%&#=+,.:;/-_$*?!<>[]{}()|~@\n\t\r', '\u00e9', '\u{1f600}', '\u2028', '\0'];
/** What a notation may take for something other than text. */
export const LOOKALIKES = ['true', 'null', '0', '1', '-1', '01', '1.0', '1e3', '0x1', ' a', 'a '];
const DIGITS = ['0', '0', '0', '00', '-1', '1', '9', '10', '0.5', '60', '99'];
const LONGEST = 80;

/** `text` with one change of the sort that its reader or writer may get wrong. `known` are texts from the same calls. */
export function edgeText(text: string, site: Site, known: readonly string[], search: Search): string {
  const { random } = search;
  const special = () => specialFor(site, search);
  const other = () => (known.length > 0 ? random.pick(known) : special());
  const renumbered = random.chance(0.2) ? replaced(text, /\d+/g, () => random.pick(DIGITS), random) : undefined;
  const changed =
    renumbered ??
    random.pick([
      () => random.pick(['', '', text.slice(0, random.below(text.length)), text.slice(random.below(text.length + 1))]),
      () => inserted(text, special(), random),
      () => inserted(text, special() + special(), random),
      () => inserted(random.chance(0.5) ? text : '', inserted(special(), special(), random), random),
      () => inserted(text, special().repeat(2), random),
      () => random.pick([special() + text, text + special(), special(), random.pick(LOOKALIKES)]),
      () => inserted(random.pick([text, special(), other()]), other(), random),
      () => inserted(text, text, random),
      () => replaced(text, /\w+/g, () => random.pick(['', other(), special()]), random) ?? other(),
      () => replaced(text, /\W+\w*|\w+\W+/g, (part) => random.pick(['', part + part]), random) ?? text + text,
      () => Array.from({ length: random.between(3, 5) }, special).join(''),
      () => pathOf(text, other, random),
    ])();
  return changed.length > LONGEST ? text : changed;
}

/** Something that the operation's own code looks for: one of its constants, or a match of one of its patterns. */
function specialFor({ slot, method }: Site, { random, lexicon }: Search): string {
  const own = lexicon.of(method);
  const pattern = slot.patterns.length > 0 && random.chance(0.7) ? random.pick(slot.patterns) : own.pattern(random);
  const sampler = pattern && random.chance(0.55) ? samplerOf(pattern) : undefined;
  const mined = sampler?.match(random) ?? (random.chance(0.6) ? own.string(random) : undefined);
  return mined && mined.length <= 16 ? mined : random.pick(MARKS);
}

function inserted(text: string, piece: string, random: Random): string {
  const characters = [...text];
  return characters.toSpliced(random.below(characters.length + 1), 0, piece).join('');
}

/** `text` with one match of `pattern` changed, if it has any. */
export function replaced(text: string, pattern: RegExp, change: (part: string) => string, random: Random) {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return undefined;
  const { 0: part, index } = random.pick(matches);
  return text.slice(0, index) + change(part) + text.slice(index + part.length);
}

/** Known words, such as the keys of another argument, joined by the separator that `text` uses. */
function pathOf(text: string, word: () => string, random: Random): string {
  const separator = /[./:]/.exec(text)?.[0] ?? '.';
  const words = Array.from({ length: random.between(1, 3) }, word);
  return (text.startsWith(separator) ? separator : '') + words.join(separator);
}
