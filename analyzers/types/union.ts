import { type Type, UNKNOWN } from '../../engine/model/type.js';

export function membersOf(type: Type): readonly Type[] {
  return type.kind === 'union' ? type.of : [type];
}

/** Flat, in the order given, without repeats and without what is unknown. */
export function union(types: readonly Type[]): Type {
  const members = new Map<unknown, Type>();
  for (const type of types.flatMap(membersOf)) {
    if (type.kind !== 'unknown' && !members.has(identityOf(type))) members.set(identityOf(type), type);
  }
  const of = [...members.values()];
  return of.length > 1 ? { kind: 'union', of } : (of[0] ?? UNKNOWN);
}

/** Comparing whole structures would cost more than the rare repeat that it finds. */
function identityOf(type: Type): unknown {
  switch (type.kind) {
    case 'literal':
      return `${typeof type.value} ${type.value}`;
    case 'instance':
    case 'named':
      return `${type.kind} ${type.name}`;
    case 'builtin':
      return type.of ? type : type.name;
    case 'array':
      return type.of.kind === 'unknown' ? type.kind : type;
    case 'object':
      return type.fields.length > 0 || type.index ? type : type.kind;
    case 'function':
      return type.parameters.length > 0 ? type : type.kind;
    case 'tuple':
      return type;
    case 'string':
      return type.template ? type : type.kind;
    default:
      return type.kind;
  }
}
