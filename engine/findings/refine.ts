import { shrink } from '../minimise/shrink.js';
import { byMerit, doubted, type Finding, needsNeighbour } from '../model/finding.js';
import { hashOf } from '../model/hash.js';
import type { Sequence } from '../model/sequence.js';
import type { OracleContext } from '../oracles/context.js';
import { findingBy } from '../oracles/describe-finding.js';
import { backtracking, defused } from '../oracles/faults/backtracking.js';
import { hang, PATIENT_ALLOWANCE } from '../oracles/faults/runaway.js';
import type { Oracle } from '../oracles/oracle.js';
import { ORACLES } from '../oracles/oracles.js';
import { withTexts } from '../oracles/texts.js';
import { hasSoundNeighbour } from '../oracles/trust/neighbours.js';

const TRIES = 250;
/** Each try of these costs a whole allowance, or a look at all the built-ins. */
const SLOW_TRIES = 60;
/** Far more than the search allows, so that slow is not called endless. */
const ENDLESS_ALLOWANCE = 2_000_000;

/** Judges `finding` again with all that is known by now, and shrinks it. Undefined if it does not stand. */
export function refine(finding: Finding, context: OracleContext): Finding | undefined {
  const { kind, cause, basis, sequence } = finding;
  context.search.runner.instance.restore(true);
  context.evidence.isSettled = true;
  try {
    // What the watchdog had to stop is not run again as it is. If a pattern is at fault, a shorter text shows which.
    if (!basis) {
      const shorter = defused(sequence);
      return hashOf(shorter) === hashOf(sequence) ? undefined : refineBy(backtracking, shorter, undefined, context);
    }
    for (const oracle of ORACLES) {
      const refined = oracle.kind === kind ? refineBy(oracle, basis, cause, context) : undefined;
      if (refined) return withEvidence(refined, finding, context);
    }
    return undefined;
  } finally {
    context.evidence.isSettled = false;
  }
}

/** An error counts only if calls much like its own succeed. A law has held as often as any job has seen. */
function withEvidence(refined: Finding, { held = 0 }: Finding, context: OracleContext): Finding {
  if (needsNeighbour(refined) && !hasSoundNeighbour(refined.sequence, context)) return doubted(refined);
  return held > (refined.held ?? 0) ? { ...refined, held } : refined;
}

function refineBy(
  oracle: Oracle,
  basis: Sequence,
  cause: string | undefined,
  context: OracleContext,
): Finding | undefined {
  const judge = (sequence: Sequence, wanted: string | undefined): Finding | undefined => {
    const execution = context.run(sequence, oracle === hang ? PATIENT_ALLOWANCE / 4 : PATIENT_ALLOWANCE);
    const found = execution && findingBy(oracle, execution, context);
    return wanted === undefined || found?.cause === wanted ? found : undefined;
  };
  const first = judge(basis, cause);
  if (!first) return undefined;
  let best = first;
  const accept = (proposal: Sequence): boolean => {
    const found = judge(proposal, oracle.drifts ? undefined : first.cause);
    if (!found || byMerit(found, best) >= 0 || (oracle.drifts && found.operation !== first.operation)) return false;
    best = found;
    return true;
  };
  // A capital that is not needed would pass for a part of the cause.
  accept(withTexts(first.basis!, (text) => text.toLowerCase()));
  shrink(best.basis!, accept, /hang|overflow|pollution/.test(oracle.kind) ? SLOW_TRIES : TRIES);
  return oracle !== hang || context.run(best.sequence, ENDLESS_ALLOWANCE)?.ended === 'exhausted' ? best : undefined;
}
