import { clipped } from '../../visible.js';
import { loadFailuresByCause, untestedByReason } from '../figures.js';
import type { Report } from '../report.js';
import { html } from './html.js';
import { type Listings, placeLink } from './listings.js';
import { foldedList, type Section } from './section.js';
import { mutantText } from './source-section.js';

export function loadFailuresSection(report: Report): Section | undefined {
  if (report.loadFailures.length === 0) return undefined;
  const cards = foldedList(
    loadFailuresByCause(report),
    ({ cause, fix, modules }) => html`<article class="card"><header><h3>${cause}</h3></header>
${foldedList(modules, ({ module, chain, message }) => html`<code>${chain.join(' → ') || module}</code><span class="quiet">${message}</span>`)}
${fix && html`<p>${fix}</p>`}</article>`,
  );
  const body = html`<div class="cards">${cards}</div>`;
  return { id: 'load-failures', title: 'Not loaded', count: report.loadFailures.length, body };
}

export function untestedSection(report: Report): Section | undefined {
  if (report.untested.length === 0) return undefined;
  const body = foldedList(
    untestedByReason(report),
    ({ reason, operations }) =>
      html`<span class="names">${operations.map((name) => html`<code>${name}</code> `)}</span><span class="quiet">${reason}</span>`,
  );
  return { id: 'untested', title: 'Untested', count: report.untested.length, body };
}

export function uncoveredSection({ uncovered }: Report, listings: Listings): Section | undefined {
  if (uncovered.length === 0) return undefined;
  const body = foldedList(
    uncovered,
    ({ file, start, condition, constraint, advice }) =>
      html`<span>${placeLink(listings, file, start.line)}</span><span>${condition && html`<code>${clipped(condition, 200)}</code>`}
${constraint && html`<span class="tag">${constraint}</span>`} ${advice && html`<span class="quiet advice">${advice}</span>`}</span>`,
  );
  return { id: 'uncovered', title: 'Uncovered branches', count: uncovered.length, body };
}

export function survivorsSection(
  { mutation: { survivors, partial } }: Report,
  listings: Listings,
): Section | undefined {
  if (survivors.length === 0) return undefined;
  const list = foldedList(
    survivors,
    (mutant) =>
      html`<span>${placeLink(listings, mutant.file, mutant.start.line)}</span><span>${mutantText(mutant)}</span>`,
  );
  const caveat = partial ? 'The budget ended before all were tried.' : 'Some change nothing that a caller can see.';
  const body = html`<p class="quiet">Changes to the code that no test notices. ${caveat}</p>${list}`;
  return { id: 'survivors', title: 'Surviving mutants', count: survivors.length, body };
}
