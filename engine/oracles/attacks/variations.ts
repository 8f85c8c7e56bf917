import { slotAt } from '../../catalog/method.js';
import { type Site, sitesOf, withSiteSet } from '../../inputs/sites.js';
import { reindexed } from '../../model/reindex.js';
import type { Sequence } from '../../model/sequence.js';
import { isNode, type Value, walk } from '../../model/value.js';
import type { Random } from '../../random.js';
import { callOf, type OracleContext } from '../context.js';
import { isData } from '../data.js';
import { relationOf } from '../laws/operands.js';
import { shapeOf } from '../laws/shape.js';
import { edgeNumber } from './numbers.js';
import { towardsPrototype } from './prototypes.js';
import { anyData, edgeStructure, nearTwin } from './structures.js';
import { edgeText } from './texts.js';

/** Around the sizes at which a buffer grows, or a word of bits is full. */
const FILLS = [2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 64, 65];

/** How a variation is aimed. */
export interface Aim {
  /** The share of changes that look for a way to a prototype. */
  readonly prototypes: number;
  /** Texts that the operation has returned. */
  readonly outputs: readonly string[];
}

/** `sequence` changed in a way that bugs hide behind, and that coverage gives no reason to try. */
export function varied(sequence: Sequence, aim: Aim, context: OracleContext): Sequence {
  const { random } = context.search;
  const last = sequence.at(-1)!;
  const method = context.methodAt({ sequence }, sequence.length - 1);
  if (method && relationOf(method) && last.args.length === 2 && last.args.every(isData) && random.chance(0.4)) {
    const first = context.handled.takesAnything(slotAt(method.signature, 0)) ? anyData(random) : last.args[0];
    return sequence.with(-1, { ...last, args: [first, random.chance(0.25) ? first : nearTwin(first, random)] });
  }
  let result = method?.receiver && random.chance(0.3) ? filled(sequence, context) : sequence;
  do {
    const sites = sitesOf(result, context.search.catalog.pool);
    if (sites.length === 0) break;
    // The later of two, as the last call is the one that is judged.
    const site = sites[Math.max(random.below(sites.length), random.below(sites.length))]!;
    const value = random.chance(aim.prototypes) ? towardsPrototype(site, random) : undefined;
    const known = [...aim.outputs, ...textsIn(result[site.statement]!.args)];
    result = withSiteSet(result, site, value ?? edgeFor(site, known, context));
  } while (random.chance(0.3));
  return result;
}

/** One sequence after the other: the operands of two comparisons can then be chained, and one call can disturb another. */
export function joined(first: Sequence, second: Sequence): Sequence {
  return [...first, ...second.map((statement) => reindexed(statement, (index) => index + first.length))];
}

/** `sequence` with its last call made again and again, which empties a container or fills it up. */
export function repeated(sequence: Sequence, random: Random): Sequence {
  return [...sequence, ...Array.from({ length: random.between(1, 4) }, () => sequence.at(-1)!)];
}

/** `sequence` with many items added to the container of its last call, at some point before that. */
function filled(sequence: Sequence, context: OracleContext): Sequence {
  const { random } = context.search;
  const receiver = sequence.at(-1)!.receiver!;
  const { adder } = shapeOf(context.methodAt({ sequence }, sequence.length - 1)!.receiver!) ?? {};
  if (!adder || sequence.some(({ repeat }) => repeat)) return sequence;
  const at = random.between(receiver + 1, sequence.length - 1);
  const args = adder.signature.required > 1 ? [0, 'a'] : [random.below(2)];
  const later = sequence.slice(at).map((own) => reindexed(own, (index) => (index < at ? index : index + 1)));
  return [...sequence.slice(0, at), { ...callOf(adder, receiver, ...args), repeat: random.pick(FILLS) }, ...later];
}

function edgeFor(site: Site, known: readonly string[], { search, handled }: OracleContext): Value {
  const { value, slot, method, path } = site;
  const { random } = search;
  const isFree = handled.takesAnything(slotAt(method.signature, path[0]!)) && !slot.declared;
  if (isFree && random.chance(0.4)) return anyData(random);
  if (path.length > 1 && slot.open && random.chance(0.1)) return null;
  if (typeof value === 'number') return edgeNumber(value, site, search);
  if (typeof value === 'string') return edgeText(value, site, known, search);
  return isNode(value) ? edgeStructure(value, () => edgeText('a', site, known, search), random) : value;
}

/** The texts and keys in `args`. */
function textsIn(args: readonly Value[]): string[] {
  const texts: unknown[] = [];
  for (const arg of args)
    walk(arg, (part) =>
      texts.push(...(isNode(part) && part.kind === 'object' ? part.entries.map(([key]) => key) : [part])),
    );
  return texts.filter((text) => typeof text === 'string');
}
