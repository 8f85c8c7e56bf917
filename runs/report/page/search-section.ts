import { counted, duration, grouped, percent } from '../../words.js';
import { ENDINGS } from '../figures.js';
import type { Report } from '../report.js';
import { type Content, html, type Markup } from './html.js';
import type { Section } from './section.js';

const SHARES = [100, 75, 50, 25, 0];
const QUARTERS = [0, 1, 2, 3, 4];

export function searchSection(report: Report): Section {
  const { sequences, sandbox, ended } = report;
  const body = html`${timelinePlot(report)}
<p class="quiet">It ran ${counted(sequences.executed, 'sequence')}, with ${counted(sequences.calls, 'call')}. ${ENDINGS[ended]}
The sandbox was <code>${sandbox.realm}</code>: ${sandbox.reason}.</p>
${yieldTable(report)}`;
  return { id: 'search', title: 'Search', body };
}

/** The drawing stretches to any width; its labels are HTML, so that they do not stretch with it. */
function timelinePlot({ timeline, coverage }: Report): Content {
  const last = timeline.at(-1);
  if (last === undefined || last.seconds <= 0) return undefined;
  const total = Math.max(coverage.branches.total, last.branches, 1);
  const steps = timeline
    .filter((point, index) => point.branches !== timeline[index - 1]?.branches)
    .map(
      (point) =>
        `H${((100 * point.seconds) / last.seconds).toFixed(2)}V${(100 - (100 * point.branches) / total).toFixed(2)}`,
    );
  const curve = `M0 100${steps.join('')}H100`;
  const reachedAt = timeline.find(({ branches }) => branches === last.branches)!.seconds;
  const caption = `Branches that the search reached: ${percent({ covered: last.branches, total })} after ${duration(reachedAt)}`;
  return html`<figure class="plot"><figcaption>${caption}</figcaption>
<div class="y" aria-hidden="true">${SHARES.map((share) => html`<span>${share}%</span>`)}</div>
<svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="${caption}">
<path class="grid" d="${SHARES.map((share) => `M0 ${share}H100`)}"/><path class="area" d="${curve}V100Z"/><path class="curve" d="${curve}"/></svg>
<div class="x" aria-hidden="true">${QUARTERS.map((quarter) => html`<span>${duration((last.seconds * quarter) / 4)}</span>`)}</div></figure>`;
}

function yieldTable({ yields }: Report): Markup | undefined {
  if (yields.length === 0) return undefined;
  const rows = yields
    .toSorted((a, b) => b.gained - a.gained)
    .map(
      ({ heuristic, tried, gained }) =>
        html`<tr><td>${heuristic}</td><td>${grouped(tried)}</td><td>${grouped(gained)}</td></tr>`,
    );
  return html`<details class="more"><summary>What each heuristic yielded</summary>
<table><thead><tr><th>Heuristic</th><th>Tried</th><th>Reached something new</th></tr></thead><tbody>${rows}</tbody></table></details>`;
}
