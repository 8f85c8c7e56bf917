import type { Execution } from '../../execute/execution.js';
import type { Operation } from '../../model/operation.js';
import { reindexed } from '../../model/reindex.js';
import type { Statement } from '../../model/sequence.js';
import { messageOf } from '../../search/obstacles.js';
import { blaming } from '../blame.js';
import { ALLOWANCE, type OracleContext, refTo } from '../context.js';
import type { Oracle } from '../oracle.js';

/** One invariant, asked of the result of statement `object` once `after` statements have run. */
interface Check {
  readonly operation: Operation;
  readonly object: number;
  readonly after: number;
}

/** The user's own checks, from the config. They need no evidence. */
export const invariant: Oracle = {
  kind: 'invariant',
  vetoes: true,
  check(judged, context) {
    const failed = context.search.catalog.config.invariants.size > 0 ? firstToFail(judged, context) : undefined;
    if (!failed) return undefined;
    const { operation, object, after } = failed;
    const basis = judged.sequence.slice(0, after);
    const execution = context.run([...basis, { operation, args: [refTo(object)] }], ALLOWANCE + judged.steps);
    if (!execution || !failsAt(execution, after)) return undefined;
    return blaming(basis, {
      execution,
      demand: { kind: 'answers', not: [false] },
      expected: `the invariant of ${operation.owner} holds`,
      actual: execution.ended === 'threw' ? `it throws ${messageOf(execution.error)}` : 'it returns false',
      certainty: 1,
    });
  },
};

/** Runs the calls again, and after each checks every object so far: a call can change one that it was not given. */
function firstToFail({ sequence, results, steps }: Execution, context: OracleContext): Check | undefined {
  const { invariants } = context.search.catalog.config;
  const standing: Omit<Check, 'after'>[] = [];
  const checks = new Map<number, Check>();
  const woven: Statement[] = [];
  const moved: number[] = [];
  for (const [i, result] of results.entries()) {
    moved.push(woven.push(reindexed(sequence[i]!, (index) => moved[index]!)) - 1);
    const lineage = results.indexOf(result) === i ? (context.typeOf(result)?.lineage ?? []) : [];
    for (const operation of lineage.flatMap((name) => invariants.get(name) ?? []))
      standing.push({ operation, object: i });
    for (const { operation, object } of standing) {
      checks.set(woven.length, { operation, object, after: i + 1 });
      woven.push({ operation, args: [refTo(moved[object]!)] });
    }
  }
  const execution = checks.size > 0 ? context.run(woven, steps + checks.size * ALLOWANCE) : undefined;
  return execution && [...checks].find(([at]) => failsAt(execution, at))?.[1];
}

function failsAt({ results, ended, at }: Execution, index: number): boolean {
  return results[index] === false || (at === index && ended === 'threw');
}
