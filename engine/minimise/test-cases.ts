import type { Catalog } from '../catalog/catalog.js';
import { slotAt } from '../catalog/method.js';
import { effectsIn } from '../effects/effects.js';
import { asMember } from '../inputs/enums.js';
import { focusOf } from '../model/reindex.js';
import type { Assertion, Step, TestCase } from '../model/test-case.js';
import { isNode, type Value } from '../model/value.js';
import type { ExaminedRun } from '../observe/examiner.js';
import { kindOfValue } from '../slots/kinds.js';
import { Oddness, type Slot } from '../slots/slot.js';

/** The test that makes `assertions` of a examined run, with all that a printer needs. */
export function testCaseOf(
  catalog: Catalog,
  { sequence, execution, throws }: Pick<ExaminedRun, 'sequence' | 'execution' | 'throws'>,
  assertions: readonly Assertion[],
): TestCase {
  const { effects, results, waits } = execution;
  const literalOf = (arg: Value) =>
    isNode(arg) && arg.kind === 'ref' && sequence[arg.index]!.operation.kind === 'value'
      ? sequence[arg.index]!.args[0]
      : arg;
  const steps = sequence.map(({ operation, args }, index): Step => {
    const signature = catalog.pool.get(operation.id)?.signature;
    const wait = waits?.get(index);
    const branded = signature
      ? [...args.keys()].filter((at) => needsCast(slotAt(signature, at), literalOf(args[at])))
      : [];
    return {
      type: typeName(catalog, results[index]),
      parameters: signature ? args.map((_, position) => slotAt(signature, position).name) : [],
      ...(branded.length > 0 && { branded }),
      ...(wait?.awaited && { awaited: true }),
      ...(wait && wait.ticks.length > 0 && { ticks: wait.ticks }),
    };
  });
  const focus = focusOf(sequence);
  const { operation } = sequence[focus]!;
  const exportedBy = sequence.flatMap((statement) =>
    'of' in statement.operation ? [statement.operation.of.module] : [],
  );
  const method = catalog.pool.get(operation.id);
  const returns = method?.declaration?.overloads[0]?.returns ?? method?.facts?.returns;
  const named = (assertion: Assertion): Assertion => {
    const { observation, expected } = assertion;
    if (observation.root !== focus || observation.path.length > 0 || expected.kind !== 'equal') return assertion;
    return { observation, expected: { kind: 'equal', value: asMember(catalog, returns, expected.value) } };
  };
  return {
    sequence,
    steps,
    focus,
    file: catalog.pool.get(operation.id)?.file || exportedBy[0] || '',
    ...(throws && { throws }),
    assertions: assertions.map(named),
    ...effectsIn(effects),
  };
}

function needsCast(slot: Slot, value: Value): boolean {
  const kind = kindOfValue(value);
  const declared = slot.declared ? slot.choices.filter(({ oddness }) => oddness === Oddness.ordinary) : [];
  if (kind !== undefined && declared.length > 0 && declared.every(({ type }) => type.kind === 'instance')) return true;
  const type = kind && slot.choiceFor(value, kind)?.type;
  return type !== undefined && 'branded' in (type.kind === 'array' ? type.of : type);
}

function typeName(catalog: Catalog, live: unknown): string {
  if (live === null) return 'null';
  if (typeof live !== 'object') return typeof live;
  return catalog.types.typeOf(live)?.name ?? Object.prototype.toString.call(live).slice(8, -1);
}
