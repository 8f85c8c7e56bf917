import { comparisonOf, gainText, remarksOn, tallyOf } from '../own-tests.js';
import type { Addition, Report } from '../report.js';
import { html } from './html.js';
import { foldedList, type Section } from './section.js';

export function ownTestsSection(report: Report): Section | undefined {
  const { ownTests: own } = report;
  if (!own) return undefined;
  const rows = comparisonOf(report, own).map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  const addition = (one: Addition) =>
    html`<code>${one.file}:${one.line}</code><div>${one.title}<p class="quiet">${gainText(one)}</p></div>`;
  const body = html`<p class="quiet">${tallyOf(own)}. ${remarksOn(report, own).join(' ')}</p>
<table><tr><th>Tests</th><th>Statements</th><th>Branches</th><th>Mutants</th></tr>${rows}</table>
${own.passedOver.length > 0 && foldedList(own.passedOver, ({ file, reason }) => html`<code>${file}</code><span>Passed over: ${reason}</span>`)}
${own.additions.length > 0 && foldedList(own.additions, addition)}`;
  return { id: 'own-tests', title: 'Your own tests', body };
}
