import type { Method } from '../catalog/method.js';
import { traitsOf } from '../model/operation.js';
import { type Type, UNKNOWN } from '../model/type.js';
import type { Search } from '../search/search.js';
import type { Inventory, KnownOperation } from './tasks.js';
import { parametersOf, typeGraphOf } from './type-graph.js';

export function inventoryOf(search: Search): Inventory {
  const { catalog, archive, setup } = search;
  const methods = catalog.pool.methods.filter(({ role }) => role === 'target');
  const { only, omit } = setup.selection;
  const reach =
    only.length + omit.length > 0
      ? new Set(methods.flatMap(({ fn }) => catalog.pool.knowledge.reachOf(fn)))
      : undefined;
  return {
    operations: methods.map((method) => ({
      id: method.operation.id,
      kind: method.operation.kind,
      file: method.file,
      line: archive.targets[method.fn]?.start.line,
      parameters: parametersOf(method),
      returns: resultOf(method),
      ...purityOf(method),
      obstacle: method.successes > 0 ? undefined : method.obstacle,
    })),
    types: typeGraphOf(search),
    uncovered: archive.targets.flatMap(({ kind, within }, id) => {
      const isOpen = !archive.covered[id] && (kind === 'branch' || kind === 'function');
      return isOpen && (reach?.has(kind === 'function' ? id : within) ?? true) ? id : [];
    }),
  };
}

function resultOf({ operation, declaration, facts, result }: Method): Type {
  if (traitsOf(operation).does === 'construct') return { kind: 'instance', name: operation.owner };
  const stated = [declaration?.overloads[0]?.returns, facts?.returns].find((type) => type && type.kind !== 'unknown');
  return stated ?? (result ? { kind: 'instance', name: result.name } : UNKNOWN);
}

function purityOf({ facts, pure }: Method): Pick<KnownOperation, 'purity' | 'reason'> {
  if (!facts) return { purity: pure ? 'pure' : 'unknown' };
  const { writes, writesArguments, writesModule, reason } = facts.effects;
  return writes.length + writesArguments.length > 0 || writesModule ? { purity: 'impure', reason } : { purity: 'pure' };
}
