import type { Value } from '../../model/value.js';
import type { Random } from '../../random.js';

/** Ways to change `text` so that a value that was taken from it, `seen`, becomes `goal`. */
export function textSuggestions(random: Random, text: string, seen: unknown, goal: Value): (() => string)[] {
  const suggestions: (() => string)[] = [];
  const swap = (piece: string, replacement: string) => {
    const places = placesOf(text.toLowerCase(), piece.toLowerCase());
    if (places.length === 0) return;
    suggestions.push(() => {
      const at = random.pick(places);
      // What the code did to the case of the piece, it will do to the replacement.
      const wasFolded = !text.startsWith(piece, at) && piece === piece.toUpperCase();
      const rest = text.slice(random.chance(0.75) ? at + piece.length : at);
      return text.slice(0, at) + (wasFolded ? replacement.toLowerCase() : replacement) + rest;
    });
  };

  if (typeof goal === 'string' && goal.length < 80) {
    if (seen === '' || seen === undefined) suggestions.push(() => text + goal);
    else if (typeof seen === 'string') {
      swap(seen, goal);
      const at = text === '' ? -1 : seen.indexOf(text);
      // The code added something around the input, or turned it round.
      if (at >= 0) suggestions.push(() => goal.slice(at, goal.length - (seen.length - at - text.length)));
      if (text.length > 1 && reversed(seen).toLowerCase() === text.trim().toLowerCase())
        suggestions.push(() => reversed(goal));
      // The code moved every character by the same amount.
      const shift = seen.charCodeAt(0) - text.charCodeAt(0);
      if (shift && shifted(text, shift) === seen) suggestions.push(() => shifted(goal, -shift));
    }
  } else if (typeof goal === 'number' && typeof seen === 'number') {
    const isCode = (code: number) => Number.isInteger(code) && code > 0 && code <= 0x10ffff;
    if (isCode(goal) && isCode(seen) && seen >= 9) swap(String.fromCodePoint(seen), String.fromCodePoint(goal));
    // Reading past the end gives NaN, or the 0 that some scanners append.
    if (isCode(goal) && goal >= 9 && (Number.isNaN(seen) || seen === 0))
      suggestions.push(() => text + String.fromCodePoint(goal));
    if (Number.isFinite(seen) && Number.isFinite(goal)) swap(String(seen), String(goal + random.pick([0, 0, 1])));
    if (seen === text.length && Number.isInteger(goal) && goal >= 0 && goal <= 1100) {
      const length = goal + random.below(2);
      suggestions.push(() => text.padEnd(length, text.at(-1) ?? 'a').slice(0, length));
    }
  }
  return suggestions;
}

function placesOf(text: string, piece: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(piece); at >= 0 && places.length < 16 && piece !== ''; at = text.indexOf(piece, at + 1))
    places.push(at);
  return places;
}

function shifted(text: string, by: number): string {
  return text.replace(/./gs, (unit) => String.fromCharCode(unit.charCodeAt(0) + by));
}

function reversed(text: string): string {
  return [...text].reverse().join('');
}

/** Whether `derived` looks like a piece of `input`. */
export function isSourceOf(input: string, derived: string): boolean {
  return input === derived || (derived !== '' && input.toLowerCase().includes(derived.toLowerCase()));
}
