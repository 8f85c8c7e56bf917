import { type Field, type Type, UNKNOWN } from '../../engine/model/type.js';
import type { Primitive } from '../../engine/model/value.js';
import { type Kind, typeOfKind } from '../builtins.js';
import { membersOf, union } from '../types/union.js';
import type { ClassMatcher } from './classes.js';
import { CERTAIN, type Usage } from './usage.js';
import { type Source, weigh } from './weigh.js';

export interface Conclusion {
  readonly type: Type;
  readonly optional: boolean;
}

// These bounds make the work for one parameter a constant, whatever the size of the subject.
const MAX_SOURCES = 48;
const MAX_DEPTH = 4;
const MAX_VALUES = 120;
const MAX_FIELDS = 40;
const MAX_LITERALS = 32;
const MAX_KINDS = 6;
const MIN_SHARE = 0.15;
/** A kind with less than this share of the best one's support is noise from some general helper. */
const MIN_SUPPORT = 0.12;

/** Weighs the evidence about a value, and about all that it flows into, into a type. `peer` is as for `weigh`. */
export function conclude(usage: Usage, classesWith: ClassMatcher, peer?: string): Conclusion {
  let budget = MAX_VALUES;

  function describe(start: readonly Source[], depth: number, above: ReadonlySet<Usage>): Conclusion {
    const sources = gather(start);
    const optional = sources.some(([source, share]) => source.optional && share > 0.5);
    const hasDefault = sources.some(([source, share]) => source.defaulted && share > 0.5);
    const { scores, fields } = weigh(sources, classesWith, depth === 0 ? peer : undefined);
    // A recursive structure is unrolled once.
    const isOpen = depth < MAX_DEPTH && budget-- > 0 && !start.every(([source]) => above.has(source));
    const below = new Set([...above, ...start.map(([source]) => source)]);
    const inner = (parts: readonly Source[]) => describe(parts, depth + 1, below);
    const part = (pick: (source: Usage) => Usage | undefined): Type | undefined => {
      const parts = sources.flatMap(([source, share]): Source[] => (pick(source) ? [[pick(source)!, share]] : []));
      return parts.length === 0 ? undefined : isOpen ? inner(parts).type : UNKNOWN;
    };

    // If the whole object can be left out, so can any of its fields.
    const fieldOf = (name: string, field: Conclusion): Field => {
      const isMethod = field.type.kind === 'function';
      return { name, type: field.type, optional: field.optional || (depth === 0 && hasDefault && !isMethod) };
    };

    const detail = (kind: Kind): Type => {
      if (kind === 'array') return { kind, of: part((source) => source.element ?? source.entry) ?? UNKNOWN };
      if (kind === 'function') {
        const args = sources.map(([source]) => source.call?.args ?? []).reduce((a, b) => (b.length > a.length ? b : a));
        return { kind, parameters: Array.from(args, typeOfKind), returns: part(({ call }) => call?.result) ?? UNKNOWN };
      }
      if (kind !== 'object') return typeOfKind(kind);
      const index = part((source) => source.entry);
      const named = isOpen ? [...fields].slice(0, MAX_FIELDS) : [];
      return {
        kind,
        fields: named.map(([name, parts]): Field => fieldOf(name, inner(parts))),
        ...(index && { index }),
      };
    };

    const ranked = [...scores].sort((a, b) => b[1] - a[1]).slice(0, MAX_KINDS);
    const kinds = ranked.filter(([, score]) => score >= MIN_SUPPORT * ranked[0]![1]).map(([kind]) => kind);
    const literals = [...new Set<Primitive>(sources.flatMap(([source]) => [...source.literals]))];
    const members = kinds.flatMap((kind) => [
      detail(kind),
      ...literals
        .filter((value) => typeof value === kind)
        .slice(0, MAX_LITERALS)
        .map((value): Type => ({ kind: 'literal', value })),
    ]);
    // `length` and `[i]` suit strings too, but not when the elements are more than characters.
    const [best] = members;
    const holdsObjects =
      best?.kind === 'array' && membersOf(best.of).some(({ kind }) => /^(object|array|instance|function)$/.test(kind));
    const isDoubtful = holdsObjects && (scores.get('string') ?? 0) < CERTAIN;
    return { type: union(isDoubtful ? members.filter(({ kind }) => kind !== 'string') : members), optional };
  }

  return describe([[usage, 1]], 0, new Set());
}

/** `start` and what it flows into, the nearest first. */
function gather(start: readonly Source[]): Source[] {
  const shares = new Map(start.slice(0, MAX_SOURCES));
  for (const [usage, share] of shares) {
    for (const [next, part] of usage.surveyed().flows) {
      if (shares.size >= MAX_SOURCES) break;
      if (!shares.has(next) && share * part >= MIN_SHARE) shares.set(next, share * part);
    }
  }
  return [...shares];
}
