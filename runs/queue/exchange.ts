import type { Find } from '../../engine/worker/tasks.js';
import { newBugsAmong } from '../findings/fade-hazards.js';
import { Corpus } from '../search/corpus.js';
import type { Started } from '../search/started.js';
import type { Order, Result } from './messages.js';

const EXTRAS_PER_ORDER = 500;
const EXTRAS_KEPT = 2000;

/** What a worker starts from: all that the coverage rests on, and a part of the extras that `seed` picks. */
export function briefingOf(corpus: Corpus, seed: number): Pick<Order, 'finds' | 'killed'> {
  const stride = Math.ceil(corpus.extras.length / EXTRAS_PER_ORDER);
  return {
    finds: [...bestFinds(corpus), ...corpus.extras.filter((_, index) => index % stride === seed % stride)],
    killed: [...corpus.kills.values()].map(({ mutant, cost }) => [mutant, cost]),
  };
}

/** The corpus for an order, and a way to tell later what has been added to it. */
export function corpusFor({ prepared, opened, workers }: Started, order: Order) {
  const corpus = new Corpus(prepared.subject.targets, opened.coveredByLoading);
  corpus.add({ finds: order.finds, findings: [], sequences: 0, calls: 0, effort: 0 });
  // A worker needs to know only that a mutant is dead, and what a simpler killer would have to beat.
  corpus.addKills(order.killed.map(([mutant, cost]) => ({ mutant, cost, atLoad: false, sequence: [] })));
  const given = new Set<unknown>([...order.finds.map(({ sequence }) => sequence), ...corpus.kills.values()]);
  const gains = (): Omit<Result, 'id'> => ({
    finds: [...bestFinds(corpus), ...corpus.extras].filter(({ sequence }) => !given.has(sequence)),
    kills: [...corpus.kills.values()].filter((kill) => !given.has(kill)),
    findings: corpus.findings.best().flatMap(({ cause }) => corpus.findings.variantsOf(cause)),
    hazards: newBugsAmong(workers.hazards) as Result['hazards'],
    sequences: corpus.counts.sequences,
    calls: corpus.counts.calls,
  });
  return { corpus, gains };
}

export function takeIn({ workers }: Started, corpus: Corpus, result: Result): void {
  workers.hazards.push(...newBugsAmong(result.hazards, workers.hazards));
  // A coordinator that does not search never sifts its extras, so the oldest make room.
  corpus.extras.splice(0, Math.max(0, corpus.extras.length - EXTRAS_KEPT));
  corpus.add({ ...result, effort: 0 });
  corpus.addKills(result.kills);
}

/** Each find that is the simplest for something, with only the targets that it still is the simplest for. */
function bestFinds({ best, uses }: Corpus): Find[] {
  return [...new Set([...best.values(), ...uses.values()])].map((find) => ({
    ...find,
    targets: find.targets.filter((id) => best.get(id) === find),
  }));
}
