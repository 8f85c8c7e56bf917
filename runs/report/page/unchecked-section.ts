import type { Report } from '../report.js';
import { html } from './html.js';
import { foldedList, type Section } from './section.js';

export function uncheckedSection({ unchecked = [] }: Report): Section | undefined {
  if (unchecked.length === 0) return undefined;
  const list = foldedList(
    unchecked,
    ({ gates, reason }) =>
      html`<span>${gates.map((gate) => html`<span class="tag">${gate}</span> `)}</span><span>${reason}</span>`,
  );
  const body = html`<p class="quiet">Each of these fails the conditions that it is marked with, if they are asked for.</p>${list}`;
  return { id: 'unchecked', title: 'Not checked', count: unchecked.length, body };
}
