import type { Holder } from '../../execute/exports.js';
import { encode } from '../../model/codec.js';
import { ALLOWANCE } from '../context.js';
import type { Oracle } from '../oracle.js';

/** The property that our own hostile keys and paths try to plant. */
export const PLANTED = 'polluted';

const MEANT = /install|shim|polyfill|patch|global|register|conflict|enable|extend(Native|Prototype)/i;
const SHARED = /^(Object|Array|Function)\.prototype$/;

/** A changed built-in, or a leaked global. It looks at all the built-ins, which is slow. */
export const pollution: Oracle = {
  kind: 'pollution',
  check({ sequence: whole, at }, context) {
    const { world, instance } = context.search.runner;
    const sequence = whole.slice(0, at + 1);
    world.repair();
    const execution = context.run(sequence, ALLOWANCE, { keepState: true });
    const changed = world.repair().map(parse);
    instance.restore(false);
    const first = changed.find((one) => one?.key === PLANTED) ?? changed.find(Boolean);
    if (!execution || !first || execution.ended === 'exhausted') return undefined;
    const earlier = at > 0 ? pollution.check({ ...execution, at: at - 1 }, context) : undefined;
    if (earlier) return earlier;
    const { holder, key } = first;
    const operation = sequence[at]!.operation.id;
    const isChosen = key.includes(PLANTED) || encode(sequence[at]!.args).includes(encode(key).slice(1, -1));
    const name = holder === 'globalThis' ? `the global ${key}` : `${holder}.${key}`;
    const existed = Object.hasOwn(liveOf(holder), key);
    return {
      execution,
      basis: sequence,
      cause: isChosen ? operation : name,
      operation,
      demand: { kind: 'untouched', holder, key, existed },
      expected: `${holder} stays as it is`,
      actual: `${existed ? 'changes' : 'adds'} ${name}`,
      certainty:
        MEANT.test(operation) || (/extend/i.test(operation) && sequence[at]!.args.length === 0)
          ? 0.3
          : certaintyOf(holder, key),
    };
  },
};

function certaintyOf(holder: string, key: string): number {
  if (key === PLANTED) return holder === 'Object.prototype' ? 1 : 0.85;
  return SHARED.test(holder) || holder === 'globalThis' ? 0.8 : 0.6;
}

/** Splits what `repair` names. Only a holder that a test can write down will do. */
function parse(name: string): { holder: string; key: string } | undefined {
  if (/^[\w$]+$/.test(name)) return { holder: 'globalThis', key: name };
  const [, holder, key] = /^([A-Z]\w*(?:\.prototype)?)\.(.*)$/s.exec(name) ?? [];
  return holder && key !== undefined && key !== '__proto__' && liveOf(holder) ? { holder, key } : undefined;
}

function liveOf(holder: string): object {
  return holder.split('.').reduce((outer, key) => outer?.[key] as Holder, globalThis as Holder);
}
