import type { Target } from '../../model/layout.js';
import type { Probes } from '../../world.js';

/** The file and the nearest named function around a target: what stays the same when lines move. */
export function placeOf(targets: readonly Target[], site: number): string {
  let holder = targets[site];
  while (holder && !holder.name && holder.within >= 0) holder = targets[holder.within];
  return `${holder?.file ?? ''} ${holder?.name ?? ''}`;
}

/** The first statement that the last run kept coming back to. Where it stopped is mere chance. */
export function busiestSite(targets: readonly Target[], { touched, touchedCount, counts, last }: Probes): number {
  const hit = touched.subarray(0, touchedCount);
  const most = hit.reduce((highest, id) => Math.max(highest, counts[id]!), 0);
  // A loop with no statement in it leaves no count.
  if (most < 20) return last;
  const busy = hit.filter((id) => targets[id]!.kind === 'statement' && counts[id]! * 20 >= most);
  // A helper that the loop calls is as busy as the loop, but is entered each time.
  return busy.find((id) => (counts[targets[id]!.within] ?? 0) * 20 < most) ?? busy[0] ?? last;
}
