import type { ExportPath, Operation } from '../model/operation.js';
import type { HintedTest } from '../model/print-hints.js';
import type { Sequence } from '../model/sequence.js';
import type { TestCase } from '../model/test-case.js';
import type { Value } from '../model/value.js';
import { isUsable } from './names.js';
import { nodesIn } from './uses.js';

/** A sequence, with as much of a test as there is. */
export type Calls = Pick<TestCase, 'sequence'> & Partial<HintedTest>;

export interface ExportUse {
  readonly of: ExportPath;
  /** `held` is a plain reference, which means the same when it is destructured from its module. The last two name nothing. */
  readonly as: 'held' | 'called' | 'live' | 'loaded' | 'run';
}

const USES: Partial<Record<Operation['kind'], ExportUse['as']>> = {
  read: 'live',
  assign: 'live',
  call: 'called',
  server: 'loaded',
  command: 'run',
};

/** Every export that a test names. */
export function exportsUsed({ sequence, assertions = [], throws }: Calls): ExportUse[] {
  const uses: ExportUse[] = [];
  const values: Value[] = [throws?.value, ...(throws?.fields ?? []).map(([, value]) => value)];
  for (const { operation, args } of sequence) {
    values.push(...args);
    if (operation.kind === 'double' && operation.place.in === 'export')
      uses.push({ of: operation.place.of, as: 'held' });
    if (!('of' in operation)) continue;
    uses.push({ of: operation.of, as: USES[operation.kind] ?? 'held' });
  }
  for (const { observation, expected } of assertions) {
    for (const step of observation.path) if (step.kind === 'keyed') uses.push({ of: step.of, as: 'held' });
    if (expected.kind === 'equal') values.push(expected.value);
    if (expected.kind === 'instance' && typeof expected.of !== 'string') uses.push({ of: expected.of, as: 'held' });
  }
  if (throws?.exported) uses.push({ of: throws.exported, as: 'held' });
  return [...uses, ...nodesIn(values, 'export').map(({ of }) => ({ of, as: 'held' as const }))];
}

/** What the operations' ids call each module's main export: `Queue` for `new Queue` and for `Queue.from`. */
export function mainNames(sequences: readonly Sequence[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const { operation } of sequences.flat()) {
    if (!('of' in operation) || operation.kind === 'command') continue;
    const { module, path } = operation.of;
    const parts = operation.id.replace(/^new /, '').split('.');
    const depth = path.length - (path[0] === 'default' ? 1 : 0);
    if (parts.length !== depth + 1 || !isUsable(parts[0]!)) continue;
    if (!names.has(module) || (operation.kind === 'construct' && depth === 0)) names.set(module, parts[0]!);
  }
  return names;
}
