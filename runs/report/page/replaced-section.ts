import type { Report } from '../report.js';
import { html } from './html.js';
import { foldedList, type Section } from './section.js';

export function replacedSection({ replaced = [] }: Report): Section | undefined {
  if (replaced.length === 0) return undefined;
  const list = foldedList(replaced, ({ name, reason }) => html`<code>${name}</code><span>${reason}</span>`);
  const body = html`<p class="quiet">The tests say nothing of how these really behave.</p>${list}`;
  return { id: 'replaced', title: 'Replaced in the tests', count: replaced.length, body };
}
