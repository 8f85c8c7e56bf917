import { byMerit, type Finding } from '../model/finding.js';

const MOST_VARIANTS = 4;
const MOST_CAUSES = 2000;

/**
 * One finding for each cause. A few runners-up that call other operations are kept too, since the best one may turn
 * out to be doubtful once more is known.
 */
export class FindingSet {
  /** Goes up whenever a cause is new or gets a better finding. */
  revision = 0;
  /** Told of each such finding. */
  onChange: ((finding: Finding, isNewCause: boolean) => void) | undefined;
  private readonly byCause = new Map<string, Finding[]>();

  /** Whether `add` would keep it. */
  wants(finding: Finding): boolean {
    const known = this.byCause.get(finding.cause);
    if (!known) return this.byCause.size < MOST_CAUSES;
    const rival = known.find((other) => routeOf(other) === routeOf(finding)) ?? known[MOST_VARIANTS - 1];
    return !rival || byMerit(finding, rival) < 0;
  }

  /** Returns whether it was kept. */
  add(finding: Finding): boolean {
    if (!this.wants(finding)) return false;
    const known = this.byCause.get(finding.cause);
    const others = (known ?? []).filter((other) => routeOf(other) !== routeOf(finding));
    const variants = [...others, finding].sort(byMerit);
    this.byCause.set(finding.cause, variants.slice(0, MOST_VARIANTS));
    if (variants[0] === finding) {
      this.revision++;
      this.onChange?.(finding, !known);
    }
    return true;
  }

  /** The best of each cause, the most certain first. */
  best(): Finding[] {
    return [...this.byCause.values()].map((variants) => variants[0]!).sort(byMerit);
  }

  variantsOf(cause: string): readonly Finding[] {
    return this.byCause.get(cause) ?? [];
  }
}

function routeOf({ sequence, basis = sequence }: Finding): string {
  return `${basis.at(-2)?.operation.id} ${basis.at(-1)?.operation.id}`;
}
