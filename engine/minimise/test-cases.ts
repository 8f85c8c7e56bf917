import type { Catalog } from '../catalog/catalog.js';
import { slotAt } from '../catalog/method.js';
import { effectsIn } from '../effects/effects.js';
import { focusOf } from '../model/reindex.js';
import type { Assertion, Step, TestCase } from '../model/test-case.js';
import type { ExaminedRun } from '../observe/examiner.js';

/** The test that makes `assertions` of a examined run, with all that a printer needs. */
export function testCaseOf(
  catalog: Catalog,
  { sequence, execution, throws }: Pick<ExaminedRun, 'sequence' | 'execution' | 'throws'>,
  assertions: readonly Assertion[],
): TestCase {
  const { effects, results, waits } = execution;
  const steps = sequence.map(({ operation, args }, index): Step => {
    const signature = catalog.pool.get(operation.id)?.signature;
    const wait = waits?.get(index);
    return {
      type: typeName(catalog, results[index]),
      parameters: signature ? args.map((_, position) => slotAt(signature, position).name) : [],
      ...(wait?.awaited && { awaited: true }),
      ...(wait && wait.ticks.length > 0 && { ticks: wait.ticks }),
    };
  });
  const focus = focusOf(sequence);
  const { operation } = sequence[focus]!;
  const exportedBy = sequence.flatMap((statement) =>
    'of' in statement.operation ? [statement.operation.of.module] : [],
  );
  return {
    sequence,
    steps,
    focus,
    file: catalog.pool.get(operation.id)?.file || exportedBy[0] || '',
    ...(throws && { throws }),
    assertions,
    ...effectsIn(effects),
  };
}

function typeName(catalog: Catalog, live: unknown): string {
  if (live === null) return 'null';
  if (typeof live !== 'object') return typeof live;
  return catalog.types.typeOf(live)?.name ?? Object.prototype.toString.call(live).slice(8, -1);
}
