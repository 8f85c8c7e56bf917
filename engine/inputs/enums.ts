import type { Catalog } from '../catalog/catalog.js';
import type { ExportPath } from '../model/operation.js';
import type { Type } from '../model/type.js';
import type { Value } from '../model/value.js';
import type { Random } from '../random.js';
import type { Slot } from '../slots/slot.js';

type Literal = Type & { kind: 'literal' };

const COMBINING = 0.4;

/** Where a test finds the member of an enum that `type` is. */
export function memberOf(catalog: Catalog, { name: [holder, member] = ['', ''] }: Literal): ExportPath | undefined {
  for (const of of catalog.exports.values()) {
    if (of.path.at(-1) === holder) return { module: of.module, path: [...of.path, member] };
  }
  return undefined;
}

/** The member by its name, or now and then with others, if the enum's members are flags. Undefined if it cannot be named. */
export function anyMember(random: Random, catalog: Catalog, type: Literal, slot: Slot): Value {
  const of = memberOf(catalog, type);
  const others = slot.choices.flatMap(({ type: other }) =>
    other.kind === 'literal' && other.name?.[0] === type.name![0] && other.value !== 0 && other !== type ? [other] : [],
  );
  const isBit = ({ value }: Literal) => typeof value === 'number' && value > 0 && (value & (value - 1)) === 0;
  // An enum that only counts has a 3 once it has a 4.
  const areFlags =
    isBit(type) &&
    others.filter(isBit).length >= 2 &&
    others.filter(isBit).length > 2 * others.filter((other) => !isBit(other)).length;
  if (!of || !areFlags || !random.chance(COMBINING)) return of && { kind: 'export', of };
  return {
    kind: 'export',
    of,
    or: random
      .shuffled(others.filter(isBit))
      .slice(0, random.between(1, 2))
      .map(({ name }) => name![1]),
  };
}

/** The member of a declared enum that has this value, by its name. */
export function asMember(catalog: Catalog, declared: Type | undefined, value: Value): Value {
  const type = declared?.kind === 'named' ? catalog.pool.context.types[declared.name] : declared;
  if (type?.kind === 'builtin' && type.name === 'Promise') return asMember(catalog, type.of?.[0], value);
  const members = type?.kind === 'union' ? type.of : [type];
  const literal = members.find(
    (one): one is Literal => one?.kind === 'literal' && one.name !== undefined && one.value === value,
  );
  const of = literal && memberOf(catalog, literal);
  return of ? { kind: 'export', of } : value;
}
