import { grouped } from '../../words.js';
import { type Content, html, type Markup } from './html.js';

/** A part of the page, with its entry in the navigation. */
export interface Section {
  readonly id: string;
  readonly title: string;
  readonly count?: number;
  readonly body: Content;
}

const SHOWN = 8;
const FOLDED = 500;

/** The first few items, then more behind a fold. The page must stay quick, so `report.json` has what is past that. */
export function foldedList<T>(items: readonly T[], render: (item: T) => Content): Markup {
  const list = (part: readonly T[]) =>
    html`<ul class="rows">${part.map((item) => html`<li>${render(item)}</li>`)}</ul>`;
  if (items.length <= SHOWN + 2) return list(items);
  const unlisted = items.length - SHOWN - FOLDED;
  return html`${list(items.slice(0, SHOWN))}
<details class="more"><summary>${grouped(items.length - SHOWN)} more</summary>${list(items.slice(SHOWN, SHOWN + FOLDED))}
${unlisted > 0 && html`<p class="quiet">Another ${grouped(unlisted)} are in report.json.</p>`}</details>`;
}
