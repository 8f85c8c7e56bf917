import { counted } from '../../words.js';
import { testCount } from '../figures.js';
import type { Report } from '../report.js';
import { highlightLines } from './highlight.js';
import { html } from './html.js';
import { type Listings, listing } from './listings.js';
import type { Section } from './section.js';

export function testsSection(report: Report, listings: Listings): Section | undefined {
  const { files, command } = report.suite;
  if (files.length === 0) return undefined;
  const rows = files.map(({ path, tests }) => {
    const text = listings.text(path);
    const lines = text === undefined ? undefined : highlightLines(text);
    const numbered = lines?.map(
      (code, index) => html`<p id="${listings.anchor(path, index + 1)}"><b>${index + 1}</b><code>${code}</code></p>`,
    );
    return html`<details class="file"><summary><code>${path}</code><span class="cell">${counted(tests.length, 'test')}</span></summary>
${listing(numbered)}</details>`;
  });
  const body = html`<p class="quiet">Run them with <code class="command">${command}</code></p><div class="files">${rows}</div>`;
  return { id: 'tests', title: 'Tests', count: testCount(report), body };
}
