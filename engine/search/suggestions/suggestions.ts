import type { Draft } from '../../inputs/draft.js';
import type { LiveSite, Site } from '../../inputs/sites.js';
import type { Value } from '../../model/value.js';
import type { Search } from '../search.js';

/** A value to try at a site. */
export interface Suggestion {
  readonly site: Site;
  readonly weight: number;
  make(draft: Draft): Value;
  /** The condition whose operands it is meant to make equal. */
  readonly boundary?: number | undefined;
}

const MOST_SUGGESTIONS = 300;
/** The weight of a suggestion to a condition that is not yet covered. */
export const OPEN = 12;

/** The suggestions from one run, and the inputs of that run that they may apply to. */
export class Suggestions {
  readonly all: Suggestion[] = [];

  constructor(
    readonly search: Search,
    readonly sites: readonly LiveSite[],
  ) {}

  offer(site: Site, weight: number, make: Suggestion['make'], boundary?: number): void {
    const { all } = this;
    if (all.length < MOST_SUGGESTIONS) all.push({ site, weight, make, boundary });
    else if (weight >= OPEN) all[this.search.random.below(MOST_SUGGESTIONS)] = { site, weight, make, boundary };
  }

  holding(value: unknown): LiveSite[] {
    return this.sites.filter(({ live }) => Object.is(live, value));
  }
}
