import { grouped } from '../../words.js';
import type { CompetitionReport, Report } from '../report.js';
import { PAGE_MARK } from '../report-folder.js';
import { changesSection, findingsSection, fixedSection } from './finding-sections.js';
import { loadFailuresSection, survivorsSection, uncoveredSection, untestedSection } from './gap-sections.js';
import { headline } from './headline.js';
import { html, Markup } from './html.js';
import { chooseListings } from './listings.js';
import { ownTestsSection } from './own-tests-section.js';
import { replacedSection } from './replaced-section.js';
import { runnerSection } from './runner-section.js';
import { competitionHeadline, scoreboardSection } from './scoreboard-section.js';
import { searchSection } from './search-section.js';
import type { Section } from './section.js';
import { sourceSection } from './source-section.js';
import { STYLE } from './style.js';
import { testsSection } from './tests-section.js';
import { uncheckedSection } from './unchecked-section.js';

/** The page has no script and fetches nothing, and tells the browser to hold it to that. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** `texts` has the subject's files and the written tests, by their paths in the report. */
export function reportPage(report: Report, texts: ReadonlyMap<string, string>): string {
  const listings = chooseListings(report, texts);
  return page(report.package, headline(report), [
    scoreboardSection(report.scoreboard),
    findingsSection(report, listings),
    changesSection(report, listings),
    fixedSection(report),
    runnerSection(report),
    uncheckedSection(report),
    loadFailuresSection(report),
    ownTestsSection(report),
    replacedSection(report),
    searchSection(report),
    sourceSection(report, listings),
    untestedSection(report),
    uncoveredSection(report, listings),
    survivorsSection(report, listings),
    testsSection(report, listings),
  ]);
}

export function competitionPage(report: CompetitionReport): string {
  return page(report.package, competitionHeadline(report), [scoreboardSection(report.scoreboard)]);
}

function page(title: string, header: Markup, parts: readonly (Section | undefined)[]): string {
  const sections = parts.filter((section) => section !== undefined);
  const links = sections.map((section) => html`<a href="#${section.id}">${titleOf(section)}</a>`);
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">${new Markup(PAGE_MARK)}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title} · fossick</title>
<style>${new Markup(STYLE)}</style></head>
<body>${header}
${links.length > 1 && html`<nav aria-label="Sections">${links}</nav>`}
<main>${sections.map((section) => html`<section id="${section.id}"><h2>${titleOf(section)}</h2>${section.body}</section>\n`)}</main>
</body></html>
`.text;
}

function titleOf({ title, count }: Section): Markup {
  return html`${title}${count !== undefined && html` <span class="count">${grouped(count)}</span>`}`;
}
