import type { Method } from '../../catalog/method.js';
import type { Execution } from '../../execute/execution.js';
import type { READERS } from '../../model/finding.js';
import type { Value } from '../../model/value.js';
import { NO_SNAPSHOT } from '../../observe/snapshot.js';
import { callOf, type OracleContext } from '../context.js';
import { dataOf, differenceOf, featuresOf, isData } from '../data.js';
import type { Standard } from '../evidence.js';
import { isNamedParser, nameOf } from '../names.js';
import type { Breach, Oracle } from '../oracle.js';
import { callAt, equationOf, naming } from './equation.js';

const NEARLY_ALWAYS: Standard = { share: 0.95, least: 20 };

/** A notation that the platform reads and writes. */
interface Notation {
  readonly reader: (typeof READERS)[number];
  read(text: string): unknown;
  write(live: never): string;
  /** Whether a value is one of those that only this notation would write so. */
  isTelling(value: Value, text: string): boolean;
  readonly carries: RegExp;
  readonly samples: readonly string[];
}

const NOTATIONS: readonly Notation[] = [
  {
    reader: 'JSON.parse',
    read: JSON.parse,
    write: JSON.stringify,
    isTelling: (_, text) => /^[[{].*"/s.test(text),
    carries: /^(key with|(empty )?(string|number|boolean|null|array|object) in)/,
    samples: ['{"a":1,"b":"c"}', '["a",2,null]', '{"a":{"b":[true,"c"]}}'],
  },
  {
    reader: 'decodeURIComponent',
    read: decodeURIComponent,
    write: encodeURIComponent,
    isTelling: (value, text) => value !== text,
    carries: /^string in top/,
    samples: ['a%20b', '%C3%A9', 'a%2Fb%3Dc'],
  },
];

const offered = new WeakSet<Method>();

/** What writes JSON or percent-encoding is undone by the platform's reader, and what reads them agrees with that. */
export const platformInverse: Oracle = {
  kind: 'round trip',
  check(execution, context) {
    const method = callAt(execution, context);
    const { args } = execution.sequence[execution.at]!;
    if (!method || method.receiver || args.length !== 1 || !isData(args[0])) return undefined;
    if (isNamedParser(method) && !offered.has(method)) {
      offered.add(method);
      for (const text of NOTATIONS.flatMap(({ samples }) => samples))
        context.onExample?.([callOf(method, undefined, text)]);
    }
    for (const notation of NOTATIONS) {
      const breach = asWriter(execution, method, notation, context) ?? asReader(execution, method, notation, context);
      if (breach) return breach;
    }
    return undefined;
  },
};

function asWriter(judged: Execution, method: Method, notation: Notation, context: OracleContext): Breach | undefined {
  const { sequence, at, results } = judged;
  const [value, text, { reader }] = [sequence[at]!.args[0], results[at], notation];
  const law = `${reader} undoes ${method.operation.id}`;
  if (typeof text !== 'string' || text === value || context.evidence.refutes(law, NEARLY_ALWAYS)) return undefined;
  // An escaper may leave a percent sign alone, so that it can be applied to what is partly escaped. Forms write a space as a plus.
  if (typeof value === 'string' && (value.includes('%') || (value.includes(' ') && text.includes('+'))))
    return undefined;
  if (![...featuresOf(value)].every((feature) => notation.carries.test(feature))) return undefined;
  const back = reading(text, notation);
  const held = back !== NO_SNAPSHOT && !differenceOf(back, value);
  if (held && !notation.isTelling(value, text)) return undefined;
  if (!context.evidence.breaks(law, sequence, held, NEARLY_ALWAYS)) return undefined;
  const execution = context.extend(sequence, naming(value));
  const outcome = back === NO_SNAPSHOT ? 'cannot be read' : `reads as ${context.showData(back)}`;
  return (
    execution && {
      execution,
      operation: method.operation.id,
      cause: law,
      demand: { kind: 'read', reader, one: at, other: at + 1 },
      expected: `${reader} undoes ${nameOf(method)}`,
      actual: `${context.showData(value)} is written as ${context.show(text)}, which ${outcome}`,
      certainty: 0.75,
    }
  );
}

function asReader(judged: Execution, method: Method, notation: Notation, context: OracleContext): Breach | undefined {
  const { sequence, at } = judged;
  const [text] = sequence[at]!.args;
  const law = `${method.operation.id} reads like ${notation.reader}`;
  if (typeof text !== 'string' || context.evidence.refutes(law, NEARLY_ALWAYS)) return undefined;
  const value = reading(text, notation);
  if (value === NO_SNAPSHOT || !notation.isTelling(value, text)) return undefined;
  // Beyond what the platform would write, a reader may have rules of its own. Some drop dangerous keys on purpose.
  if (notation.write(notation.read(text) as never) !== text || /__proto__|constructor/.test(text)) return undefined;
  const execution = context.extend(sequence, naming(value));
  const equation = execution && equationOf(execution, at, at + 1);
  if (!equation || !context.evidence.breaks(law, sequence, !equation.difference, NEARLY_ALWAYS)) return undefined;
  return {
    ...equation,
    operation: method.operation.id,
    cause: law,
    expected: `${nameOf(method)} agrees with ${notation.reader}`,
    actual: `gives ${context.showData(equation.sides[0])}, not ${context.showData(value)}`,
    certainty: 0.7,
  };
}

function reading(text: string, { read }: Notation): Value | typeof NO_SNAPSHOT {
  try {
    return dataOf(read(text));
  } catch {
    return NO_SNAPSHOT;
  }
}
