import type { Subject } from '../../../sandbox/subject.js';
import { generatedFilesOf } from '../../search/generated.js';
import type { Gain } from '../suite.js';

/** What is still open, and what it is worth to close a part of it. */
export class OpenGaps {
  private readonly covered: Set<number>;
  private readonly killed: Set<number>;
  private readonly generated: ReadonlySet<string>;

  constructor(
    private readonly subject: Subject,
    done: Gain,
  ) {
    [this.covered, this.killed] = [new Set(done.targets), new Set(done.mutants)];
    this.generated = generatedFilesOf(subject);
  }

  /** The part of `all` that is open. The outcome of a condition matters only as far as a mutant shows it. */
  gainOf(all: Gain): Gain {
    return {
      targets: all.targets.filter((id) => !this.covered.has(id) && this.subject.targets[id]!.kind !== 'condition'),
      mutants: all.mutants.filter((mutant) => !this.killed.has(mutant)),
    };
  }

  /** Yields the item with the most gain for its price, again and again. The caller closes what it takes. */
  *bestFirst<T>(items: readonly T[], all: (item: T) => Gain, priceOf: (item: T, gain: Gain) => number) {
    for (let rest = items; ; ) {
      const ranked = rest.flatMap((item) => {
        const gain = this.gainOf(all(item));
        const worth = this.worthOf(gain);
        return worth > 0 ? { item, gain, rank: worth / priceOf(item, gain) } : [];
      });
      const [best, ...others] = ranked.sort((a, b) => b.rank - a.rank);
      if (!best) return;
      yield best;
      rest = others.map(({ item }) => item);
    }
  }

  close({ targets, mutants }: Gain): void {
    for (const id of targets) this.covered.add(id);
    for (const mutant of mutants) this.killed.add(mutant);
  }

  /** A statement comes with its branch and its mutants, so it adds little of its own. Nobody edits generated code. */
  private worthOf({ targets, mutants }: Gain): number {
    const { subject, generated } = this;
    const places = [...targets.map((id) => subject.targets[id]!), ...mutants.map((id) => subject.mutants()[id]!)];
    const weightOf = ({ file, kind }: (typeof places)[number]) =>
      generated.has(file) ? 0 : kind === 'statement' ? 0.2 : 1;
    return places.reduce((total, place) => total + weightOf(place), 0);
  }
}
