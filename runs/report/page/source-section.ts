import { groupBy } from '../../../engine/group-by.js';
import { clipped } from '../../visible.js';
import { grouped, percent } from '../../words.js';
import { filesByNeed, grade, MEASURES } from '../figures.js';
import type { Count, LineCoverage, Report, Survivor, UncoveredBranch } from '../report.js';
import { type Gap, highlightLines } from './highlight.js';
import { type Content, html, type Markup } from './html.js';
import { type Listings, listing } from './listings.js';
import type { Section } from './section.js';

const MOST_NOTES_A_LINE = 4;
const FILES_SHOWN = 15;

export function sourceSection(report: Report, listings: Listings): Section | undefined {
  const files = filesByNeed(report);
  if (files.length === 0) return undefined;
  const uncovered = groupBy(report.uncovered, ({ file }) => file);
  const survivors = groupBy(report.mutation.survivors, ({ file }) => file);
  const rows = files.map(([file, coverage]) => {
    const remarks = { uncovered: uncovered.get(file) ?? [], survivors: survivors.get(file) ?? [] };
    return html`<details class="file"><summary><code>${file}</code>${MEASURES.map((m) => cell(coverage[m], m))}</summary>
${listing(sourceRows(file, remarks, report, listings))}</details>`;
  });
  const shown = rows.length > FILES_SHOWN + 2 ? FILES_SHOWN : rows.length;
  const body = html`<p class="quiet legend"><span class="key hit">42</span> leads to a test that reaches the line.
<span class="key miss">42</span> and <mark>marked code</mark> are reached by none.</p>
<div class="files"><div class="columns" aria-hidden="true"><span>file</span>${MEASURES.map((m) => html`<span>${m}</span>`)}</div>
${rows.slice(0, shown)}${shown < rows.length && html`<details class="more"><summary>${grouped(rows.length - shown)} more files</summary>${rows.slice(shown)}</details>`}</div>`;
  return { id: 'source', title: 'Source', body };
}

export function meter(count: Count): Markup {
  const width = count.total === 0 ? 0 : Math.floor((100 * count.covered) / count.total);
  return html`<span class="meter ${grade(count)}"><span style="width:${width}%"></span></span>`;
}

function cell(count: Count, measure: string): Markup {
  return html`<span class="cell" title="${count.covered} of ${count.total} ${measure}">${meter(count)}${percent(count)}<span class="spoken"> of ${measure}</span></span>`;
}

interface Remarks {
  readonly uncovered: readonly UncoveredBranch[];
  readonly survivors: readonly Survivor[];
}

function sourceRows(file: string, remarks: Remarks, report: Report, listings: Listings): Content[] | undefined {
  const text = listings.text(file);
  if (text === undefined) return undefined;
  const statements = new Map((report.lines[file] ?? []).map(({ line, test }) => [line, test]));
  const theirs = new Set(report.lines[file]?.flatMap(({ line, own }) => (own ? line : [])));
  const uncovered = groupBy(remarks.uncovered, ({ start }) => start.line);
  const survivors = groupBy(remarks.survivors, ({ start }) => start.line);
  const gaps = new Map([...uncovered].map(([line, branches]) => [line, branches.map(gapOf)]));

  let lastAnchor: string | undefined;
  const numberOf = (line: number, test: LineCoverage['test'] | undefined): Markup => {
    if (test === undefined) return html`<b>${line}</b>`;
    if (test === null && theirs.has(line))
      return html`<b class="hit" title="Your own tests reach this line">${line}</b>`;
    if (test === null) return html`<b class="miss" title="No test reaches this line">${line}</b>`;
    const testFile = report.suite.files[test[0]];
    const written = testFile?.tests[test[1]];
    const anchor = written && listings.anchor(testFile.path, written.line);
    if (anchor === undefined) return html`<b class="hit" title="${written?.title}">${line}</b>`;
    // One stop of the Tab key for each run of lines that lead to the same test.
    const repeat = anchor === lastAnchor && html` tabindex="-1"`;
    lastAnchor = anchor;
    return html`<a class="hit" href="#${anchor}" title="${written?.title}"${repeat}>${line}</a>`;
  };

  return highlightLines(text, gaps).map((code, index) => {
    const line = index + 1;
    const notes = [...(uncovered.get(line) ?? []).map(branchNote), ...(survivors.get(line) ?? []).map(mutantNote)];
    const more = notes.length - MOST_NOTES_A_LINE;
    return [
      html`<p id="${listings.anchor(file, line)}">${numberOf(line, statements.get(line))}<code>${code}</code></p>`,
      notes.slice(0, MOST_NOTES_A_LINE),
      more > 0 && html`<div class="note">and ${more} more on this line</div>`,
    ];
  });
}

/** Only its first line is marked: an `if` with no `else` stands for its missing branch, and its body may be covered. */
function gapOf({ start, end }: UncoveredBranch): Gap {
  return [start.column, end.line === start.line ? end.column : Infinity];
}

function branchNote({ condition, advice }: UncoveredBranch): Markup {
  return html`<div class="note branch"><strong>Branch not taken</strong> ${condition && html`<code>${clipped(condition, 160)}</code>`} ${advice}</div>`;
}

function mutantNote(survivor: Survivor): Markup {
  return html`<div class="note mutant"><strong>Mutant survived</strong> ${mutantText(survivor)}</div>`;
}

export function mutantText(survivor: Survivor): Markup {
  const [original, replacement] = survivor.shown ?? [survivor.original, survivor.replacement];
  return html`<code>${original}</code> → ${replacement === '' ? 'removed' : html`<code>${clipped(replacement, 160)}</code>`}`;
}
