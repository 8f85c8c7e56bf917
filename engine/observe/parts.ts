import type { Holder } from '../execute/exports.js';
import type { Access } from '../model/test-case.js';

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
