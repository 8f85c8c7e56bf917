import { clipped } from '../../visible.js';
import { changeReach, IN_OLD_CODE, leftOutText } from '../formats/wording.js';
import type { Change, Report, ReportedFinding } from '../report.js';
import { codeBlock } from './highlight.js';
import { html, type Markup } from './html.js';
import { type Listings, placeLink } from './listings.js';
import { foldedList, type Section } from './section.js';

export function findingsSection({ findings, doubtful }: Report, listings: Listings): Section | undefined {
  if (findings.length === 0 && doubtful === 0) return undefined;
  const body = html`<div class="cards">${foldedList(findings, (finding) => findingCard(finding, listings))}</div>
${doubtful > 0 && html`<p class="quiet">${leftOutText(doubtful)}</p>`}`;
  return { id: 'findings', title: 'Findings', count: findings.length, body };
}

export function changesSection({ changes }: Report, listings: Listings): Section | undefined {
  if (changes.length === 0) return undefined;
  // Only the changes that `explore` finds have a cause, and it records the new results by itself.
  const fromTests = changes.every(({ cause }) => cause === undefined);
  const body = html`<p class="quiet">These calls no longer give what an earlier run recorded.${fromTests && html` With <code>--update</code>, the tests record the new results.`}</p>
<div class="cards">${foldedList(changes, (change) => changeCard(change, listings))}</div>`;
  return { id: 'changes', title: 'Changes of behaviour', count: changes.length, body };
}

export function fixedSection({ fixed = [] }: Report): Section | undefined {
  if (fixed.length === 0) return undefined;
  const body = foldedList(
    fixed,
    ({ operation, kind, id }) => html`<code>${operation}</code><span>${kind} <code class="quiet">${id}</code></span>`,
  );
  return { id: 'fixed', title: 'Fixed', count: fixed.length, body };
}

function findingCard(finding: ReportedFinding, listings: Listings): Markup {
  const { operation, kind, confidence, calls, expected, actual, source, file, id, known } = finding;
  return html`<article class="card">
<header><h3><code>${operation}</code></h3><span class="tag poor">${kind}</span>${known && html`<span class="tag">reported before</span>`}<span class="quiet">confidence ${Math.round(confidence * 100)}%</span></header>
${codeBlock(calls)}
<dl><dt>Expected</dt><dd>${expected}</dd>
<dt>Actual</dt><dd class="poor">${actual}</dd>
${source && html`<dt>Source</dt><dd>${placeLink(listings, source.file, source.line)} <code class="excerpt">${clipped(source.text, 200)}</code></dd>`}
${finding.inOldCode && html`<dt>Since</dt><dd>${IN_OLD_CODE}</dd>`}
<dt>Test</dt><dd><a href="./${relativeUrl(file)}"><code>${file}</code></a></dd>
<dt>Id</dt><dd><code class="command">${id}</code></dd></dl>
</article>`;
}

function changeCard(change: Change, listings: Listings): Markup {
  const { operation, cause = operation, source, call, before, now } = change;
  const reach = changeReach(change);
  return html`<article class="card"><header><h3><code>${cause}</code></h3>${source && placeLink(listings, source.file, source.line)}</header>
${codeBlock(call)}
<dl><dt>Before</dt><dd><code>${before}</code></dd><dt>Now</dt><dd class="fair"><code>${now}</code></dd></dl>
${reach && html`<p class="quiet">${reach}</p>`}
</article>`;
}

function relativeUrl(file: string): string {
  return file.replace(/[^\w./-]/gu, (character) => encodeURIComponent(character.replace(/\p{Cs}/u, '\ufffd')));
}
