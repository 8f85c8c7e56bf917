import type { Holder } from '../execute/exports.js';
import type { Access } from '../model/test-case.js';
import { isQuotable } from './snapshot.js';

const field = (key: string): Access[] => [{ kind: 'field', key }];
const call = (key: string): Access[] => [{ kind: 'call', key }];
const SPREAD: Access = { kind: 'spread' };
const HEADERS = [...field('headers'), SPREAD];
const TEXT: Access[] = [{ kind: 'text' }];

/** By the tag of its class, as the globals of some of these are slow to load. */
const CONTENTS: Readonly<Record<string, readonly Access[][]>> = {
  AbortSignal: [field('aborted')],
  Blob: [field('type'), TEXT],
  Date: [call('toJSON')],
  File: [field('name'), TEXT],
  FormData: [[SPREAD]],
  Headers: [[SPREAD]],
  RegExp: [field('source'), field('flags')],
  Request: [field('method'), field('url'), HEADERS],
  Response: [field('status'), HEADERS, TEXT],
  URL: [field('href')],
  URLSearchParams: [call('toString')],
};

/** The ways to what one of the platform's objects holds, or one of a class that extends theirs. */
export function contentsOf(live: Holder): readonly Access[][] {
  const tag = Object.prototype.toString.call(live).slice('[object '.length, -1);
  return Object.hasOwn(CONTENTS, tag) ? CONTENTS[tag]! : [];
}

const SLICE = 80;
const MOST_SLICES = 24;

/** Pieces of a text that is too long to write out: its start, its end, and then some from between. */
export function slicesOf(text: string): (Access & { kind: 'slice' })[] {
  const step = Math.max(SLICE, Math.ceil(text.length / MOST_SLICES));
  const middle = [];
  for (let start = step; start < text.length - SLICE; start += step) middle.push({ start, end: start + SLICE });
  return [{ start: 0, end: SLICE }, { start: -SLICE }, ...middle].map((range) => ({ kind: 'slice', ...range }));
}

/** A UUID, or a long run of hexadecimal digits, or of letters and digits. */
export const TOKEN =
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{16,}(?![\w-])|(?=[\w-]*[A-Z])(?=[\w-]*\d)[\w-]{20,}/;
/** A number with more digits than engines agree on. */
export const LONG_NUMBER = /[\d.]{14,}/;

/** The source of a pattern for `text` in which whatever `varying` matches may differ. Undefined if it cannot be quoted. */
export function patternFor(text: string, varying: readonly (RegExp | string)[]): string | undefined {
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
