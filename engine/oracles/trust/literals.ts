import type { FindingKind } from '../../model/finding.js';
import type { Callback } from '../../model/value.js';
import { kindOfName, namesOptions } from '../../slots/kinds.js';
import type { Slot } from '../../slots/slot.js';
import { Trust } from './levels.js';

/** What is being judged: the kind of finding, and whether the value goes into the call that shows it. */
export interface Use {
  readonly kind: FindingKind;
  readonly isJudged: boolean;
}

/** Whether findings of this kind are errors, which any function has a right to for input that makes no sense. */
export const isError = (kind: FindingKind): boolean => kind === 'internal error' || kind === 'uncaught error';

export function trustInText(text: string, { kind }: Use): number {
  if (/\p{Cs}/u.test(text)) return Trust.doubtful;
  if (/[\x7f-\x9f]/.test(text)) return Trust.marginal;
  if (/\d{7}|e[+-]?\d{3}/i.test(text)) return Trust.unusual;
  // Such names break most code, and matter most where they reach beyond the object.
  if (kind !== 'pollution' && text in Object.prototype) return Trust.unusual;
  return text === '' ? Trust.likely : Trust.full;
}

export function trustInNumber(value: number, slot: Slot, use: Use): number {
  if (!Number.isFinite(value) || Object.is(value, -0)) return Trust.doubtful;
  // Whatever is written down must be read back, however large or small it is.
  if (Math.abs(value) > 1e9 || (value !== 0 && Math.abs(value) < 1e-6))
    return use.kind === 'round trip' && use.isJudged ? Trust.unusual : Trust.doubtful;
  // Negative indexes are idiomatic, while sizes and counts are seldom negative.
  const sign = value >= 0 ? Trust.full : use.kind === 'collection' ? 0.95 : Trust.likely;
  return Number.isInteger(value) ? sign : Math.min(sign, trustInFraction(slot, use));
}

/** `number` is declared for counts, indexes and identifiers too, so a fraction needs more than that to speak for it. */
function trustInFraction({ examples, declared, name }: Slot, { kind, isJudged }: Use): number {
  // Sizes are often computed, and no input excuses a call that never ends.
  if (kind === 'hang' || kind === 'stack overflow') return isJudged ? 0.95 : Trust.marginal;
  // A printer's range is learnt from its parser.
  if (kind === 'round trip' && isJudged) return 0.95;
  const numbers = examples.filter((example) => typeof example === 'number');
  if (!numbers.every(Number.isInteger)) return 0.95;
  // The user's invariant says what may be let in.
  if (kind === 'invariant') return Trust.marginal;
  const isCount = numbers.length > 0 || kindOfName(name) === 'number' || name.length <= 1 || kind === 'collection';
  return declared && !isCount ? Trust.likely : Trust.doubtful;
}

/** Our callbacks ignore what they are for, so an error may be owed to what one returned or passed on. */
export function trustInCallback({ async, body }: Callback, slot: Slot, { kind }: Use): number {
  if (async || body.does === 'throw') return Trust.doubtful;
  if (kind === 'collection' && /length|size|weigh|cost/i.test(slot.name)) return Trust.doubtful;
  const isInert = body.does === 'return' && body.value === undefined;
  const type = slot.declared ? slot.choiceOf('function')?.type : undefined;
  const isResultFree = type?.kind === 'function' && /^(undefined|boolean)$/.test(type.returns.kind);
  return !isError(kind) || (isResultFree && body.does !== 'reply') || (isInert && isListener(slot))
    ? Trust.unusual
    : Trust.marginal;
}

const isListener = ({ name }: Slot): boolean => /^(cb|callback|done|listener|handler|on[A-Z]\w*)$/.test(name);

/** Whether only its name, such as `options` or `text`, says what it holds. It is then not meant for null. */
export function isNamedForContent({ declared, name }: Slot): boolean {
  return !declared && (namesOptions(name) || (kindOfName(name) ?? 'object') !== 'object');
}
