import { isBehindResponse } from '../../execute/requests.js';
import { isAccident } from '../../execute/verdict.js';
import { BROWSER_GLOBAL } from '../../model/browser.js';
import type { Target } from '../../model/layout.js';
import { messageOf } from '../../search/obstacles.js';
import { isNamedParser } from '../names.js';
import type { Oracle } from '../oracle.js';
import { isOverflow } from './runaway.js';
import { serverError } from './server-error.js';
import { placeOf } from './site.js';

/**
 * The JavaScript engine's complaints, by the part of the message that names no variable. Some are bugs whatever the
 * input, and some are as good as a refusal: `toFixed(-1)` explains itself.
 */
const PHRASES: readonly (readonly [pattern: RegExp, certainty: number])[] = [
  [/is not defined|before initialization|Assignment to constant variable/, 1],
  // These nearly always mean that an argument was not what the code takes, whatever its documentation says.
  [/is not a function|Cannot read properties(?= of \w+ \(reading '(apply|call|bind)')/, 0.45],
  [/Cannot convert undefined or null to object|Cannot (read|set) propert|Cannot destructure|Cannot use 'in'/, 0.75],
  [/Cannot convert a Symbol value|Reduce of empty array/, 0.75],
  [/Cannot assign to read only|which has only a getter|Cannot redefine property/, 0.6],
  [/is not iterable|is not a constructor|Cannot create property/, 0.55],
  [/Cannot convert object to primitive value|Cannot mix BigInt|Cannot convert a BigInt/, 0.5],
];
/** The engine quotes the expression that failed, with our probes in it. */
const PROBED = /^(\w+: ).*_\$.*?(?=(\.[\w$]+)? is not |$)/;
const BUILT_INS: readonly object[] = [
  [],
  Object(''),
  Object(0),
  new Date(),
  /./,
  new Map(),
  new Set(),
  Promise.resolve(),
];
const AS_GOOD_AS_REFUSED = 0.4;

/** An error that the JavaScript engine raised, or a failed `assert`. */
export const internalError: Oracle = {
  kind: 'internal error',
  check(execution, context) {
    const { search } = context;
    const { error, ended, sequence, at } = execution;
    const { probes } = search.world;
    if (ended !== 'threw' || !isAccident(error, probes) || isOverflow(error)) return undefined;
    const actual = messageOf(error).replace(PROBED, '$1(…)');
    const [phrase, usual] = classify(error as Error, actual);
    if (isBehindResponse(error)) return serverError(execution, actual, phrase, context);
    // A text cannot be the wrong type of argument for what reads texts.
    const method = sequence.length === 1 ? context.methodAt(execution, at) : undefined;
    const [text, ...more] = sequence[at]!.args;
    const isParsed = method && isNamedParser(method) && typeof text === 'string' && more.length === 0;
    const sure = isParsed && usual > AS_GOOD_AS_REFUSED ? Math.max(usual, 0.75) : usual;
    const certainty = isForeignGlobal(actual, search.setup.targets) ? AS_GOOD_AS_REFUSED : sure;
    return {
      execution,
      cause: `${placeOf(search.setup.targets, probes.last)} ${phrase}`,
      operation: sequence[at]!.operation.id,
      demand: { kind: 'survives', phrase },
      expected: 'a result, or an error thrown on purpose',
      actual: `throws ${actual}`,
      certainty,
      site: probes.last,
    };
  },
};

/** A missing class that the subject does not have anywhere is one of another platform's, such as `FileReader` or `Deno`. */
function isForeignGlobal(text: string, targets: readonly Target[]): boolean {
  const [, name] =
    /^ReferenceError: ([A-Z]\w*[a-z]\w*|\$|jQuery|alert|chrome|define|importScripts|postMessage) is not defined/.exec(
      text,
    ) ?? [];
  return name !== undefined && !targets.some((target) => target.name === name);
}

/** The part of an engine's complaint that stays the same, and how surely it shows a bug. */
export function classify(
  error: Error & { generatedMessage?: unknown },
  text: string,
): [phrase: string, certainty: number] {
  // An assertion with a message of its own is usually how a function checks its arguments.
  if (error.name === 'AssertionError') return [error.name, error.generatedMessage ? 0.7 : AS_GOOD_AS_REFUSED];
  // A method of `this` that no built-in has is a slip of the pen rather than the wrong type of argument.
  const [, missing] = /^TypeError: (?:this|self|[A-Z]\w*)\.([\w$]+) is not a function/.exec(text) ?? [];
  if (missing && !BUILT_INS.some((sample) => missing in sample)) return ['is not a function', 0.7];
  if (BROWSER_GLOBAL.test(text)) return ['is not defined', AS_GOOD_AS_REFUSED];
  for (const [pattern, certainty] of PHRASES) {
    const phrase = pattern.exec(text)?.[0];
    if (phrase) return [phrase, certainty];
  }
  return [/^\w+: [A-Za-z ().]*/.exec(text)?.[0].trim() ?? error.name, AS_GOOD_AS_REFUSED];
}
