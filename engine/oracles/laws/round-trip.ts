import type { Method } from '../../catalog/method.js';
import type { Execution } from '../../execute/execution.js';
import { isNode, type Primitive, type Value } from '../../model/value.js';
import { NO_SNAPSHOT, snapshot } from '../../observe/snapshot.js';
import { messageOf } from '../../search/obstacles.js';
import { kindOfLive } from '../../slots/kinds.js';
import type { Violation } from '../blame.js';
import { callOf, memberOf, type OracleContext, refTo } from '../context.js';
import { isSameData, some } from '../data.js';
import { nameOf } from '../names.js';
import type { Breach, Oracle } from '../oracle.js';
import { differsInCase, holdsEscape, undoes } from './inverse.js';
import { NOW_AND_THEN, type Pair, pairsOf } from './parsers.js';

/** What is printed of junk. */
const NONSENSE = /NaN|Infinity|undefined|null|\[object|=>/;
/** More digits than arithmetic on doubles keeps, however they are punctuated. */
const LONG_NUMBER = /(\d[.,_(]{0,2}){14}/;
const FAILURES: readonly Primitive[] = [undefined, null, Number.NaN];
const USUALLY = { share: 0.55 };
const ALWAYS = { share: 0.93 };

/** What a printer writes, its parser reads, and that prints as the same text again. */
export const roundTrip: Oracle = {
  kind: 'round trip',
  check(execution, context) {
    const { sequence, at, results } = execution;
    const last = context.methodAt(execution, at);
    // Options choose another notation, which the parser has not been told of.
    if (last && typeof results[at] === 'string' && sequence[at]!.args.length === (last.receiver ? 0 : 1))
      return judge(execution, last, context);
    const [index, type] = context.objectsOf(execution).at(-1) ?? [];
    const printer = type && memberOf(type, 'toString');
    const printed =
      printer && pairsOf(printer, context).length > 0 ? context.extend(sequence, callOf(printer, index)) : undefined;
    return printed && typeof printed.results.at(-1) === 'string' ? judge(printed, printer!, context) : undefined;
  },
};

function judge(printed: Execution, printer: Method, context: OracleContext): Breach | undefined {
  const text = printed.results.at(-1) as string;
  if (text === '' || NONSENSE.test(text)) return undefined;
  for (const pair of pairsOf(printer, context)) {
    if (undoes(pair.parser, printer)) continue;
    const violation = violationOf(printed, pair, context);
    const cause = `${pair.parser.operation.id} ${printer.receiver?.name ?? printer.operation.id} ${violation?.demand.kind}`;
    if (!violation) continue;
    // Parts that the parser refuses on purpose were put together against its rules.
    const isRefused = violation.execution.ended === 'threw' && printed.sequence[0]!.args.some(isList);
    const certainty = printer.receiver && (isRefused || holdsOddParts(printed)) ? 0.45 : violation.certainty;
    return { ...violation, certainty, operation: printer.operation.id, cause, site: pair.parser.fn };
  }
  return undefined;
}

function violationOf(
  printed: Execution,
  { printer, parser, law, range }: Pair,
  context: OracleContext,
): Violation | undefined {
  const { sequence, at, results, inputs } = printed;
  const { evidence } = context;
  const { receiver } = sequence[at]!;
  const [value, text] = [receiver === undefined ? inputs[at]![0] : results[receiver], results[at] as string];
  if (text === value || FAILURES.includes(value as Primitive) || (printer === parser && typeof value === 'string'))
    return undefined;
  const parsed = context.run([...sequence, callOf(parser, undefined, refTo(at))]);
  if (parsed?.at !== at + 1 || (parsed.ended !== 'returned' && parsed.ended !== 'threw')) return undefined;
  const back = parsed.results[at + 1];
  const isRead = !FAILURES.includes(back as Primitive);
  const isAlike = isRead && kindOfLive(back) === kindOfLive(value) && context.typeOf(back) === context.typeOf(value);
  const reprint = receiver === undefined ? callOf(printer, undefined, refTo(at + 1)) : callOf(printer, at + 1);
  const again = isAlike ? context.extend(parsed.sequence, reprint) : undefined;
  const textAgain = again?.results.at(-1);
  const holds = textAgain === text;

  if (isAlike) range.add(back);
  const isInRange = receiver === undefined ? range.covers(value) : range.resembles(value);
  const isBroken = evidence.breaks(law, sequence, holds, NOW_AND_THEN);
  const breaksInRange = isInRange && evidence.breaks(`${law}, in range`, sequence, holds, USUALLY);
  if (holds) {
    // What the parser gives is the printer's most natural input.
    const natural = receiver === undefined ? snapshot(back, 24) : NO_SNAPSHOT;
    if (natural !== NO_SNAPSHOT) context.onExample?.([callOf(printer, undefined, natural)]);
    if (typeof value !== 'string' || !evidence.breaks(`${law}, exactly`, sequence, back === value, ALWAYS))
      return undefined;
    return {
      execution: parsed,
      demand: { kind: 'is', at: at + 1, value },
      expected: `${nameOf(parser)} undoes ${nameOf(printer)}`,
      actual: `${context.show(value)} comes back as ${context.show(back)}`,
      certainty: holdsEscape(value) ? 0.45 : 0.75,
    };
  }

  // A whole class of values that the parser cannot read, such as negative ones, never gets into its range.
  if (!isRead && isBroken && (breaksInRange || evidence.supports(law, USUALLY))) {
    const threw = parsed.ended === 'threw';
    return {
      execution: parsed,
      demand: { kind: 'answers', not: threw ? [] : [back as Primitive] },
      expected: `${nameOf(parser)} reads what ${nameOf(printer)} writes`,
      actual: `${context.show(text)} ${threw ? `throws ${messageOf(parsed.error)}` : `gives ${back}`}`,
      certainty: isInRange ? 0.75 : typeof value === 'object' ? 0.45 : 0.6,
    };
  }
  if (!breaksInRange || !again || typeof textAgain !== 'string' || isHarmless(again, parser, context)) return undefined;
  return {
    execution: again,
    demand: { kind: 'equal', one: at + 2, other: at },
    expected: 'what is parsed prints as the same text again',
    actual: `${context.show(text)} becomes ${context.show(textAgain)}`,
    certainty: 0.7,
  };
}

const isList = (value: Value): boolean => isNode(value) && value.kind === 'array';

/** Whether punctuation, a fraction or the like went into the object as a part, where no parser would have let it in. */
function holdsOddParts({ sequence }: Execution): boolean {
  const isOdd = (part: Value) => {
    if (isNode(part)) return !/^(ref|array|object)$/.test(part.kind);
    return typeof part === 'string' ? /^$|\W/.test(part) : typeof part === 'number' && part % 1 !== 0;
  };
  return sequence.some(({ args, receiver }) => {
    const isWhole = args.length === 1 && !isNode(args[0]) && (receiver === undefined || typeof args[0] === 'number');
    return !isWhole && args.some((arg) => some(arg, isOdd));
  });
}

/** Whether the two texts may differ by a float's rounding or in case, or are two ways to write one value, as `60s` and `1m` are. */
function isHarmless({ sequence, results, at }: Execution, parser: Method, context: OracleContext): boolean {
  const [text, back, textAgain] = results.slice(-3) as [string, unknown, string];
  if (differsInCase({ one: text, other: textAgain })) return true;
  if (LONG_NUMBER.test(text) || LONG_NUMBER.test(textAgain)) return true;
  if (text.length === textAgain.length) return false;
  const reparsed = context.extend(sequence, callOf(parser, undefined, refTo(at)));
  return reparsed === undefined || isSameData(reparsed.results.at(-1), back) !== false;
}
