import type { Method } from '../../catalog/method.js';
import type { Execution } from '../../execute/execution.js';
import { encode } from '../../model/codec.js';
import { isNode, type Value } from '../../model/value.js';
import { NO_SNAPSHOT } from '../../observe/snapshot.js';
import { messageOf } from '../../search/obstacles.js';
import { kindOfValue } from '../../slots/kinds.js';
import { callOf, type OracleContext, refTo } from '../context.js';
import { type Difference, dataOf, differenceOf, featuresOf, isData, isTrivial, kindsIn, some } from '../data.js';
import { type Standard, UNHINTED } from '../evidence.js';
import { isNamedParser, isNamedPrinter, isOneNotation, nameOf, sharedWords } from '../names.js';
import type { Breach, Oracle } from '../oracle.js';
import { callAt, equationOf, isNonsense, naming } from './equation.js';

const MOST_CANDIDATES = 5;
const HINTED: Standard = { share: 0.9, least: 20 };
/** Every success counts for input without punctuation, and only the failures on such input count against it. */
const PLAIN: Standard = { share: 0.85, least: 20 };
/** There are many sets of options, and a pair that is known to go together needs less proof with each. */
const FEWER = { least: 8 };
/** A printer that gets this many signs in a key back whole escapes them, and has no excuse for another. */
const ESCAPED_SIGNS = 6;
/** A printer is given much that is not in its domain, so what undoes it this often is worth a closer look. */
const NOW_AND_THEN: Standard = { share: 0.05 };

/** Two functions, of which `undoer` may undo `doer`. */
interface Pair {
  readonly doer: Method;
  readonly undoer: Method;
  readonly isHinted: boolean;
  isEstablished: boolean;
  /** By the options given: what the values that came back whole were made of. */
  readonly domains: Map<string, Set<string>>;
}

const candidates = new WeakMap<Method, Pair[]>();
const printers = new WeakMap<Method, Method[]>();

/** One function undoes another, by value, with the same options on both sides. */
export const inverse: Oracle = {
  kind: 'round trip',
  drifts: true,
  check(execution, context) {
    const method = callAt(execution, context);
    if (!method || method.receiver || execution.sequence[execution.at]!.args.length === 0) return undefined;
    if (isNamedParser(method)) return judgeParsed(execution, method, context);
    for (const pair of pairsOf(method, context)) {
      const breach = judge(execution, pair, context);
      if (breach) return breach;
    }
    return undefined;
  },
};

/** What a parser gives is the most natural input of its printer. */
function judgeParsed({ sequence, at, results }: Execution, parser: Method, context: OracleContext): undefined {
  const value = dataOf(results[at]);
  if (value === NO_SNAPSHOT || isTrivial(value) || context.evidence.isSettled) return;
  for (const printer of printersOf(parser, context)) {
    const options = sequence[at]!.args.slice(1, printer.signature.slots.length);
    if (options.every(isOption)) context.onExample?.([callOf(printer, undefined, value, ...options)]);
  }
}

/** The functions whose names say that they write what `parser` reads. */
export function printersOf(parser: Method, context: OracleContext): Method[] {
  const isPaired = (printer: Method) =>
    pairsOf(printer, context).some(({ undoer, isHinted }) => undoer === parser && isHinted);
  if (!printers.has(parser))
    printers.set(
      parser,
      context.search.catalog.pool.methods.filter((one) => isFunction(one) && isNamedPrinter(one) && isPaired(one)),
    );
  return printers.get(parser)!;
}

export const pairingOf = (doer: Method, undoer: Method): string => `${undoer.operation.id} undoes ${doer.operation.id}`;

function judge(done: Execution, pair: Pair, context: OracleContext): Breach | undefined {
  const { doer, undoer, isHinted, domains } = pair;
  const { sequence, at, results, inputs } = done;
  const { evidence } = context;
  const [given, ...options] = sequence[at]!.args;
  const value = isData(given) ? given : dataOf(inputs[at]![0]);
  const output = dataOf(results[at]);
  if (value === NO_SNAPSHOT || output === NO_SNAPSHOT || !options.every(isOption)) return undefined;
  if (options.length >= undoer.signature.slots.length || output === undefined || output === null) return undefined;
  const pairing = pairingOf(doer, undoer);
  if (evidence.refutes(pairing, NOW_AND_THEN) || isNonsense(output)) return undefined;
  if (some(output, (part) => part === undefined)) return undefined;
  // A reader may drop a dangerous key on purpose. What it must not do with one is for other oracles to say.
  if (/__proto__|constructor/.test(encode(value))) {
    context.onExample?.([callOf(undoer, undefined, output, ...options)]);
    return undefined;
  }

  const execution = context.run([...sequence, naming(value), callOf(undoer, undefined, refTo(at), ...options)]);
  const equation = execution?.ended === 'returned' ? equationOf(execution, at + 2, at + 1) : undefined;
  if (!execution || (!equation && execution.ended !== 'threw')) return undefined;
  const held = equation !== undefined && !equation.difference;
  const law = `${pairing} with ${encode(options)}`;
  const features = [...featuresOf(value), ...numeralsIn(value)];
  // Where nothing was done, nothing had to be undone.
  if (held && !differenceOf(value, output)) return undefined;
  if (options.length === 0) evidence.breaks(pairing, sequence, held, NOW_AND_THEN);
  if (held) domains.set(law, new Set([...(domains.get(law) ?? []), ...features]));
  const domain = domains.get(law);
  if (!domain || !features.every((feature) => isWithin(domain, feature))) return undefined;
  if (equation?.difference && isPrecisionLost(equation.difference, domain)) return undefined;
  // It may be a law for lists of texts, and none for lists of objects or for texts with punctuation.
  const [plain, trial] = [`${law} for ${kindsIn(value)}`, [naming(value)]];
  const isVariant = options.length > 0 && pair.isEstablished;
  const judgeBy = (key: string, standard: Standard) =>
    evidence.breaks(key, trial, held, isHinted ? { ...standard, ...(isVariant && FEWER) } : UNHINTED);
  const breaks = hasPunctuation(value) ? judgeBy(`${plain} with punctuation`, HINTED) : judgeBy(plain, PLAIN);
  if (held) judgeBy(plain, PLAIN);
  pair.isEstablished ||= options.length === 0 && evidence.isEstablished(plain);
  if (!breaks) return undefined;

  const print = (record: Value) => context.extend([callOf(doer, undefined, record, ...options)])?.results[0];
  const isExcused =
    equation &&
    (holdsEscape(value) ||
      differsInCase(equation.difference) ||
      isReshaped(equation.difference) ||
      isNormalised(value, equation.sides[0], print));
  const outcome = equation
    ? `comes back as ${context.showData(equation.sides[0])}`
    : `is written as ${context.showData(output)}, which throws ${messageOf(execution.error)}`;
  return {
    execution,
    operation: doer.operation.id,
    cause: `${pairing} ${cornerOf(value, equation?.difference)}`,
    demand: equation?.demand ?? { kind: 'answers', not: [] },
    expected: `${nameOf(undoer)} undoes ${nameOf(doer)}`,
    actual: `${context.showData(value)} ${outcome}`,
    certainty: isHinted && !isExcused ? 0.8 : 0.45,
  };
}

/** Whether `undoer` is known to give back the very values that `doer` was given. */
export function undoes(undoer: Method, doer: Method): boolean {
  return candidates.get(doer)?.some((pair) => pair.undoer === undoer && pair.isEstablished) ?? false;
}

/** A number beside a value is more likely its length than a setting. */
export const isOption = (value: Value): boolean => isData(value) && typeof value !== 'number';

/** An escaper may leave escapes alone, so that it can be applied to what is partly escaped. */
export const holdsEscape = (value: unknown): boolean => typeof value === 'string' && /%[\da-f]{2}/i.test(value);

/** A notation may have no way to write a fraction, or to tell a text from the number that it spells. */
function numeralsIn(value: Value): string[] {
  const sorts: [string, (part: Value) => boolean][] = [
    ['fraction', (part) => typeof part === 'number' && part % 1 !== 0],
    ['numeral', (part) => typeof part === 'string' && /^\d+$/.test(part)],
  ];
  return sorts.flatMap(([sort, test]) => (some(value, test) ? sort : []));
}

function isWithin(domain: ReadonlySet<string>, feature: string): boolean {
  const isSign = (one: string) => /^key with \W$/.test(one);
  return domain.has(feature) || (isSign(feature) && [...domain].filter(isSign).length >= ESCAPED_SIGNS);
}

function hasPunctuation(value: Value): boolean {
  const isPunctuated = (text: unknown) => typeof text === 'string' && /\W/.test(text);
  return some(
    value,
    (part) =>
      isPunctuated(part) || (isNode(part) && part.kind === 'object' && part.entries.some(([key]) => isPunctuated(key))),
  );
}

/** What sort of input it takes. One pair can have a bug for each. */
function cornerOf(value: Value, difference: Difference | undefined): string {
  if (typeof difference?.other === 'number') return 'number';
  return !hasPunctuation(value) && some(value, (part) => part === '') ? 'empty' : 'text';
}

/** Many notations ignore case, and spell a name in their own way. */
export function differsInCase({ one, other }: Partial<Difference> = {}): boolean {
  return typeof one === 'string' && typeof other === 'string' && one.toLowerCase() === other.toLowerCase();
}

/** A notation that has no way to tell a list of one from its item, or a long list from an object, knows that. */
function isReshaped(difference: Difference | undefined): boolean {
  return !!difference && isNode(difference.other) && kindOfValue(difference.one) !== kindOfValue(difference.other);
}

/**
 * A printer that ignores a made-up field takes records of one form, such as a cookie's. Its parser may fill those in,
 * drop what is not printed and spell a setting in its own way, as long as they print the same.
 */
function isNormalised(given: Value, back: Value, print: (value: Value) => unknown): boolean {
  if (!isNode(given) || given.kind !== 'object') return false;
  const text = print(given);
  const wider: Value = { ...given, entries: [...given.entries, ['madeUp', 'a']] };
  return typeof text === 'string' && print(wider) === text && print(back) === text;
}

/** A notation for numbers alone, such as `2 days`, rounds them on purpose. One for any data has no excuse. */
function isPrecisionLost({ one, other }: Difference, domain: ReadonlySet<string>): boolean {
  const isGeneral = domain.has('string in top') && domain.has('number in top');
  return typeof one === 'number' && typeof other === 'number' && !isGeneral;
}

function pairsOf(doer: Method, { search }: OracleContext): Pair[] {
  if (!candidates.has(doer)) {
    const isHinted = (undoer: Method) => isNamedPrinter(doer) && isNamedParser(undoer) && isOneNotation(doer, undoer);
    const rank = (undoer: Method) => sharedWords(doer, undoer) + (isHinted(undoer) ? 10 : 0);
    const undoers = search.catalog.pool.methods
      .filter((one) => one !== doer && isFunction(one) && !(isNamedPrinter(one) && isNamedPrinter(doer)))
      .sort((a, b) => rank(b) - rank(a));
    // `escapeHtml` is undone by `unescapeHtml` if there is one, however well `unescapeCss` does on most texts.
    const fitting = undoers.filter((one) => rank(undoers[0]!) < 10 || rank(one) === rank(undoers[0]!));
    const pairOf = (undoer: Method) => ({
      doer,
      undoer,
      isHinted: isHinted(undoer),
      isEstablished: false,
      domains: new Map(),
    });
    candidates.set(doer, fitting.slice(0, MOST_CANDIDATES).map(pairOf));
  }
  return candidates.get(doer)!;
}

function isFunction({ operation, role, signature }: Method): boolean {
  return operation.kind === 'call' && role === 'target' && signature.slots.length > 0;
}
