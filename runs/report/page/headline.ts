import { counted, duration, grouped, percent } from '../../words.js';
import { mutationScore, testCount } from '../figures.js';
import type { Count, Report } from '../report.js';
import { html, type Markup } from './html.js';
import { meter } from './source-section.js';

export function headline(report: Report): Markup {
  const { findings, changes, coverage, suite } = report;
  const found =
    findings.length === 0
      ? 'no findings'
      : html`<a class="poor" href="#findings">${counted(findings.length, 'finding')}</a>`;
  const changed =
    changes.length > 0 && html`, <a class="fair" href="#changes">${counted(changes.length, 'change')} of behaviour</a>`;
  return html`<header class="top"><p class="brand">fossick</p>
<h1>${report.package}</h1>
<p class="verdict">${counted(testCount(report), 'test')}, ${found}${changed}.</p>
<p class="quiet">${duration(report.seconds)} · seed ${report.seed} · strategy ${report.strategy} · framework ${suite.framework}${report.ended === 'interrupted' && ' · interrupted'}</p>
<dl class="figures">${figure('Branches', coverage.branches)}${figure('Statements', coverage.statements)}${figure('Functions', coverage.functions)}${figure(report.mutation.partial ? 'Mutants killed, at least' : 'Mutants killed', mutationScore(report))}</dl></header>`;
}

function figure(name: string, count: Count): Markup {
  return html`<div><dt>${name}</dt><dd><strong>${percent(count)}</strong>${meter(count)}<span class="quiet">${grouped(count.covered)} of ${grouped(count.total)}</span></dd></div>`;
}
