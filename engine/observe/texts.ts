import type { Access } from '../model/test-case.js';
import { Effect, type World } from '../world.js';
import { isQuotable, LONGEST_STRING } from './snapshot.js';

/** The text of a function has our probes in it, and a stack has paths. */
const QUOTES_CODE = /fossick|generatedCallback|\n\s+at .*:\d/;
/** Code that catches an error of the JavaScript engine may pass its message on. */
const ENGINE_WORDING =
  /Cannot (read propert|set propert|destructure|convert|use 'in')|[\w)\]] is not (a function|a constructor|iterable)/;

const SLICE = 80;
const MOST_SLICES = 24;

/** Pieces of a text that is too long to write out: its start, its end, and then some from between. */
function slicesOf(text: string): (Access & { kind: 'slice' })[] {
  const step = Math.max(SLICE, Math.ceil(text.length / MOST_SLICES));
  const middle = [];
  for (let start = step; start < text.length - SLICE; start += step) middle.push({ start, end: start + SLICE });
  return [{ start: 0, end: SLICE }, { start: -SLICE }, ...middle].map((range) => ({ kind: 'slice', ...range }));
}

/** A UUID, or a long run of hexadecimal digits, or of letters and digits. */
const TOKEN = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{16,}(?![\w-])|(?=[\w-]*[A-Z])(?=[\w-]*\d)[\w-]{20,}/;
/** A number with more digits than engines agree on. */
const LONG_NUMBER = /[\d.]{14,}/;

/** The source of a pattern for `text` in which whatever `varying` matches may differ. Undefined if it cannot be quoted. */
function patternFor(text: string, varying: readonly (RegExp | string)[]): string | undefined {
  const escaped = (part: string) => part.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replaceAll('\n', '\\n');
  const parts = text.split(
    new RegExp(`(${varying.map((one) => (typeof one === 'string' ? escaped(one) : one.source)).join('|')})`),
  );
  const wildcard = (part: string) => {
    if (varying.includes(part)) return '.+';
    if (part.includes('.')) return '[\\d.]+';
    return `${/^[\da-f]+$/.test(part) ? '[\\da-f]' : /^[\da-f-]+$/.test(part) ? '[\\da-f-]' : '[\\w-]'}{${part.length}}`;
  };
  const source = `^${parts.map((part, at) => (at % 2 === 0 ? escaped(part) : wildcard(part))).join('')}$`;
  return parts.length > 1 && isQuotable(source) ? source : undefined;
}

/** Which numbers and texts of one execution may differ when its test runs, and what can be checked of them all the same. */
export class Stability {
  private readonly folder: string | undefined;

  constructor(private readonly world: World) {
    this.folder = world.effects & Effect.files ? world.file('x').slice(0, -2) : undefined;
  }

  isUnstable(primitive: string | number): boolean {
    if (typeof primitive === 'number') return (this.world.effects & Effect.inexact) !== 0 && isLong(primitive);
    const holds = (part: RegExp | string) =>
      typeof part === 'string' ? primitive.includes(part) : part.test(primitive);
    return ENGINE_WORDING.test(primitive) || (primitive.length > 10 && this.varying().some(holds));
  }

  /** The source of a pattern for a text of which a part may differ. */
  patternOf(text: string): string | undefined {
    return this.isUnstable(text) && !ENGINE_WORDING.test(text) ? patternFor(text, this.varying()) : undefined;
  }

  /** The pieces to check of a text that stays the same but is too long to write out. */
  piecesOf(text: string): Access[] {
    return text.length <= LONGEST_STRING || this.isUnstable(text) || QUOTES_CODE.test(text) ? [] : slicesOf(text);
  }

  private varying(): (RegExp | string)[] {
    const { effects } = this.world;
    return [
      this.folder ?? [],
      this.world.root.length > 1 ? this.world.root : [],
      effects & Effect.random ? TOKEN : [],
      effects & Effect.inexact ? LONG_NUMBER : [],
    ].flat();
  }
}

function isLong(value: number): boolean {
  return Number.isFinite(value) && Number(value.toPrecision(11)) !== value;
}
