import type { Method } from '../../catalog/method.js';
import type { OracleContext } from '../context.js';
import { nameOf, sharedWords } from '../names.js';
import { Range } from './range.js';

const PRINTS = /(^|[.#])(to(?![a-z])|format|stringify|seriali[sz]e|encode|dump|print|escape|pack|compress)/;
const PARSES = /(^|\.)(parse|from|get(?![A-Za-z])|deseriali[sz]e|decode|load|read|unescape|unpack|decompress)/;
const MOST_AT_ONCE = 3;
/** A printer is given much that is not in its domain, so a parser that reads this share of its texts is its own. */
export const NOW_AND_THEN = { share: 0.1 };

export interface Pair {
  readonly printer: Method;
  readonly parser: Method;
  /** Its name in the evidence. */
  readonly law: string;
  readonly range: Range;
}

const candidates = new WeakMap<Method, Pair[]>();

/** The likeliest parsers of what `printer` writes. Names suggest them, and the evidence picks one. */
export function pairsOf(printer: Method, { search, evidence }: OracleContext): Pair[] {
  if (!candidates.has(printer)) {
    const pairs = namedParsers(printer, search.catalog.pool.methods).map((parser) => {
      return { printer, parser, law: `${parser.operation.id} after ${printer.operation.id}`, range: new Range() };
    });
    candidates.set(printer, pairs);
  }
  const open = candidates.get(printer)!.filter(({ law }) => !evidence.refutes(law, NOW_AND_THEN));
  const proven = open.find(({ law }) => evidence.supports(law, NOW_AND_THEN));
  return proven ? [proven] : open.slice(0, MOST_AT_ONCE);
}

/** A function that has no namesake may go both ways, and be its own. */
function namedParsers(printer: Method, methods: readonly Method[]): Method[] {
  const { id, kind } = printer.operation;
  // `toLatex` is read by `fromLatex` or by nothing, though simple values look the same in every notation.
  const notation = /^to(?!String$|JSON$)([A-Z]\w*)/.exec(nameOf(printer))?.[1] ?? '';
  const fits = ({ operation, receiver, role, signature, result }: Method) => {
    if (!operation.id.includes(notation)) return false;
    if (receiver || role === 'omitted' || signature.slots.length === 0) return false;
    if (operation.kind === 'construct') return operation.owner === printer.receiver?.name;
    const isFactory = !operation.id.includes('.') && result !== undefined && result === printer.receiver;
    return operation.kind === 'call' && (isFactory || PARSES.test(operation.id));
  };
  const named = PRINTS.test(id) ? methods.filter(fits) : [];
  if (named.length === 0) return kind === 'call' ? [printer] : [];
  return named.sort((a, b) => sharedWords(printer, b) - sharedWords(printer, a));
}
