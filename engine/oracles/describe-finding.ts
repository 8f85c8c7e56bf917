import { effectsIn } from '../effects/effects.js';
import type { Execution } from '../execute/execution.js';
import { testCaseOf } from '../minimise/test-cases.js';
import type { Finding } from '../model/finding.js';
import { keyName } from '../model/operation.js';
import type { Sequence } from '../model/sequence.js';
import { isNode, walk } from '../model/value.js';
import { sizeOfNumber, sizeOfString } from '../search/sizes.js';
import { Effect } from '../world.js';
import type { OracleContext } from './context.js';
import type { Breach, Oracle } from './oracle.js';
import { legitimacyOf } from './trust/legitimacy.js';

const STATEMENT = 12;

/** What `oracle` finds wrong with a run. */
export function findingBy(oracle: Oracle, execution: Execution, context: OracleContext): Finding | undefined {
  try {
    const { result, held } = context.evidence.gather(oracle, execution.sequence, () =>
      oracle.check(execution, context),
    );
    const finding = result && findingOf(oracle, result, execution, context);
    return finding && held ? { ...finding, held } : finding;
  } catch {
    // Looking at a result can run the subject's getters and proxy traps, which may throw.
    return undefined;
  }
}

/** None if a test of it could do harm. */
function findingOf({ kind }: Oracle, breach: Breach, judged: Execution, context: OracleContext): Finding | undefined {
  const { catalog, setup } = context.search;
  const { execution, operation, demand, expected, actual, certainty } = breach;
  const method = catalog.pool.get(operation);
  if (execution.effects & (Effect.denied | Effect.leaks | Effect.pending) || !method || method.role === 'outsider')
    return undefined;
  // A function that is only handed on from a dependency is for that package to answer for.
  if (method.fn < 0 && execution.ended === 'threw' && context.search.world.probes.touchedCount === 0) return undefined;
  const basis = breach.basis ?? judged.sequence.slice(0, judged.at + 1);
  // An oracle may have added a statement of its own to the basis.
  const given = { ...judged, at: Math.min(basis.length, judged.sequence.length) - 1 };
  const ran = execution.sequence.slice(0, execution.at + 1);
  const { sequence, steps } = testCaseOf(catalog, { sequence: ran, execution }, []);
  const site = setup.targets[breach.site ?? method.fn];
  // A name that does not exist is a bug whatever input led there, and an attacker keeps to no declared type.
  const least = (kind === 'internal error' || kind === 'pollution') && certainty === 1 ? 0.6 : 0;
  return {
    kind,
    cause: `${kind} ${breach.cause}`,
    operation,
    sequence,
    steps,
    ...effectsIn(execution.effects),
    demand,
    expected,
    actual,
    confidence: Math.floor(100 * certainty * Math.max(least, legitimacyOf(given, kind, context)) + 1e-9) / 100,
    cost: sizeOf(basis),
    source: site && { file: site.file, line: site.start.line },
    basis,
  };
}

/** A test is better for inputs that look natural, while a finding should hold nothing that the failure does not need. */
function sizeOf(sequence: Sequence): number {
  let size = 0;
  for (const { args, repeat = 1 } of sequence) {
    size += STATEMENT * (repeat > 1 ? 2 : 1) + Math.log2(repeat);
    for (const arg of args) {
      walk(arg, (part) => {
        if (typeof part === 'number') size += sizeOfNumber(part);
        else if (typeof part === 'string') size += sizeOfString(part);
        else size += isNode(part) && part.kind !== 'array' && part.kind !== 'object' ? 5 : 2;
        if (isNode(part) && part.kind === 'object')
          for (const [key] of part.entries) size += sizeOfString(keyName(key));
      });
    }
  }
  return size;
}
