import { counted, duration } from '../../words.js';
import type { CompetitionReport } from '../report.js';
import type { Figure, Scoreboard, ScoreboardRow, Spread } from '../scoreboard.js';
import { figuresOf, figureText, HEADINGS, isRatio, legendOf, rangeText, troublesOf } from '../scoreboard-figures.js';
import { html, type Markup } from './html.js';
import { foldedList, type Section } from './section.js';
import { meter } from './source-section.js';

export function scoreboardSection(scoreboard: Scoreboard | undefined): Section | undefined {
  if (!scoreboard) return undefined;
  const { entrants, rows, totals } = scoreboard;
  const figures = figuresOf(scoreboard);
  const compared = entrants.length > 1;
  const line = (head: Markup | string, { entrant, standing }: Scoreboard['totals'][number], pages: Markup | '' = '') =>
    html`<tr><th scope="row">${head}</th>${compared && html`<td class="words">${entrant}</td>`}${figures.map((figure) => cell(figure, standing[figure]))}<td class="words">${pages}</td></tr>\n`;
  const classes = new Set(rows.map(({ name }) => name)).size;
  const troubles = rows.flatMap((row) => troublesOf(row).map((text) => ({ row, text })));
  const body = html`<div class="board" tabindex="0" role="group" aria-label="Scores"><table>
<thead><tr><th>Class</th>${compared && html`<th class="words">Entrant</th>`}${figures.map((figure) => html`<th>${HEADINGS[figure]}</th>`)}<th><span class="spoken">Reports</span></th></tr></thead>
<tbody>${rows.map((row, i) => line(row.name === rows[i - 1]?.name ? html`<span class="spoken">${row.name}</span>` : nameOf(row), row, pagesOf(row)))}</tbody>
${classes > 1 && html`<tfoot>${totals.map((total, i) => line(i === 0 ? 'Mean and total' : '', total))}</tfoot>`}</table></div>
<p class="quiet">Each class is measured on its own code, by running its suite. ${legendOf(scoreboard).join(' ')}</p>
${troubles.length > 0 && foldedList(troubles, ({ row, text }) => html`<code>${row.name}${compared && ` (${row.entrant})`}</code><span>${text}</span>`)}`;
  return { id: 'scoreboard', title: 'Scoreboard', count: classes, body };
}

export function competitionHeadline(report: CompetitionReport): Markup {
  const { rows, entrants, runs } = report.scoreboard;
  const classes = (some: readonly ScoreboardRow[]) => new Set(some.map(({ name }) => name)).size;
  const failed = classes(rows.filter(({ contests }) => contests.some(({ failure }) => failure !== undefined)));
  return html`<header class="top"><p class="brand">fossick</p>
<h1>${report.package}</h1>
<p class="verdict">${counted(classes(rows), 'class', 'classes')}, each tested on its own${failed > 0 && html`; <span class="poor">${failed} failed</span>`}.</p>
<p class="quiet">${duration(report.seconds)} · ${counted(runs, 'run')} from seed ${report.seed} · ${entrants.map(({ label }) => label).join(' against ')}</p></header>`;
}

function nameOf({ name, file }: ScoreboardRow): Markup {
  return html`<code>${name}</code>${file !== name && html`<small>${file}</small>`}`;
}

function pagesOf({ contests }: ScoreboardRow): Markup {
  const links = contests.map(({ page, seed }) => {
    const href = page?.split('/').map(encodeURIComponent).join('/');
    return href !== undefined && html`<a href="${href}">${contests.length > 1 ? `seed ${seed}` : 'report'}</a> `;
  });
  return html`${links}`;
}

function cell(figure: Figure, spread: Spread): Markup {
  const range = rangeText(figure, spread);
  return html`<td>${figureText(figure, spread.median)}${isRatio(figure) && meter({ covered: spread.median, total: 1 })}${range && html`<small>${range}</small>`}</td>`;
}
