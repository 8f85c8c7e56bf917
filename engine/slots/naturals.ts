import { type Natural, PLAIN_WORDS } from './natural-values.js';

const MOST_VALUES = 200;
const LONGEST_TEXT = 300;
/** The tokens of a text are words, numbers and single signs. An edge stands before and after them. */
const [EDGE, WORD, NUMBER] = [0, 1, 2];
const PLAIN = new Set(PLAIN_WORDS.flatMap((text) => text.split(' ')));

const kindOf = (code: number): number =>
  (code | 32) >= 97 && (code | 32) <= 122 ? WORD : code >= 48 && code <= 57 ? NUMBER : 3 + (code % 1000);

/** Calls `visit` for each token and for the end, with the shape that it makes with the two tokens before it. */
function forEachToken(text: string, visit: (shape: number, word: string | undefined) => void): void {
  let shape = EDGE;
  for (let at = 0; at <= text.length; ) {
    const start = at;
    const kind = at < text.length ? kindOf(text.charCodeAt(at)) : EDGE;
    do at++;
    while ((kind === WORD || kind === NUMBER) && at < text.length && kindOf(text.charCodeAt(at)) === kind);
    shape = ((shape << 10) | kind) & 0x3fffffff;
    visit(shape, kind === WORD ? text.slice(start, at) : undefined);
  }
}

/** The values that a person would put into one slot, and how far any other text is from them. */
export class Naturals {
  readonly strings: string[] = [];
  readonly numbers: number[] = [];
  private ranks: Map<Natural, number> | undefined;
  /** The words and shapes of the strings. */
  private familiar: Set<string | number> | undefined;

  /** The best come first. */
  add(value: unknown): void {
    const isText = typeof value === 'string' && value !== '' && value.length <= LONGEST_TEXT;
    // Much goes right by accident for 0 and 1.
    if (!isText && (!Number.isFinite(value) || value === 0 || value === 1)) return;
    this.ranks ??= new Map();
    if (this.ranks.has(value as Natural) || this.ranks.size >= MOST_VALUES) return;
    this.ranks.set(value as Natural, this.ranks.size);
    if (typeof value === 'number') this.numbers.push(value);
    if (!isText) return;
    this.strings.push(value);
    this.familiar ??= new Set();
    forEachToken(value, (shape, word) => this.familiar!.add(shape).add(word ?? shape));
  }

  /** Where `value` stands among them, from 0. Undefined if it is none of them. */
  rankOf(value: Natural): number | undefined {
    return this.ranks?.get(value);
  }

  knowsWord(word: string): boolean {
    return PLAIN.has(word) || this.familiar?.has(word) === true;
  }

  /** How much in `text` a reader would not expect here: about 1 for each strange word, or heap of signs. */
  surpriseOf(text: string): number {
    const { familiar } = this;
    let surprise = 0;
    forEachToken(text, (shape, word) => {
      if (word !== undefined && !familiar?.has(word)) surprise += PLAIN.has(word) ? 0.05 : 0.6 + word.length * 0.15;
      if (word?.length === 1) surprise += 0.3;
      if (familiar?.has(shape)) return;
      const [before, own] = [(shape >> 10) & 1023, shape & 1023];
      if (own === NUMBER) surprise += 0.5;
      const areSigns = before !== WORD && before !== NUMBER && own !== WORD && own !== NUMBER;
      const areJoined = before + own === WORD + NUMBER && before !== EDGE;
      surprise += (familiar ? 0.2 : 0.05) + (areSigns ? 0.7 : areJoined ? 0.3 : 0);
    });
    return surprise;
  }
}
