import { clipped, visible } from '../../visible.js';
import { counted, duration, percent } from '../../words.js';
import { ENDINGS, MEASURES, mutationScore } from '../figures.js';
import type { Report } from '../report.js';
import { changeReach, changeText, changeTitle, findingText, findingTitle, newsOf } from './wording.js';

/** These keep a summary far below the megabyte that GitHub allows. */
const MOST_ITEMS = 30;
const LONGEST_CODE = 4000;

/** What is new comes first, and in full. */
export function markdownOf(report: Report): string {
  const { findings, fixed = [], changes, coverage, sequences, seconds, ended } = report;
  const named = (finding: (typeof fixed)[number]) => `${span(findingTitle(finding))} (${span(finding.id)})`;
  const figures = [...MEASURES.map((measure) => percent(coverage[measure])), percent(mutationScore(report))];
  const blocks = [
    `## fossick: ${span(report.package)}`,
    `**${newsOf(report)}.**`,
    ...section(
      'New findings',
      findings.filter(({ known }) => !known),
      (finding) => {
        const place = finding.source ? ` at ${span(`${finding.source.file}:${finding.source.line}`)}` : '';
        return `${named(finding)}${place}\n\n${fenced(findingText(finding))}\n`;
      },
    ),
    ...section('Changes of behaviour', changes, (change) => {
      const reach = changeReach(change);
      return `${span(changeTitle(change))}\n\n${fenced(changeText(change) + (reach && `\n// ${reach}`))}\n`;
    }),
    ...section('Fixed', fixed, (finding) => `- ${named(finding)}`),
    ...section(
      'Still open',
      findings.filter(({ known }) => known),
      (finding) => `- ${named(finding)}`,
    ),
    `| Statements | Branches | Functions | Mutants killed |\n| --: | --: | --: | --: |\n| ${figures.join(' | ')} |`,
    `${counted(sequences.executed, 'sequence')} in ${duration(seconds)}. ${ENDINGS[ended]}`,
  ];
  return `${blocks.join('\n\n')}\n`;
}

export function section<T>(heading: string, items: readonly T[], describe: (item: T) => string): string[] {
  if (items.length === 0) return [];
  const rest = items.length > MOST_ITEMS ? [`… and ${items.length - MOST_ITEMS} more in the report.`] : [];
  return [`### ${heading}`, items.slice(0, MOST_ITEMS).map(describe).join('\n').trimEnd(), ...rest];
}

// The subject's text appears only as code, where it can be no link, markup or mention.

export function span(text: string): string {
  const line = clipped(visible(text), 200);
  const ticks = fenceFor(line, 1);
  return line.includes('`') || line === '' ? `${ticks} ${line} ${ticks}` : ticks + line + ticks;
}

export function fenced(code: string): string {
  const shown = visible(code.length > LONGEST_CODE ? `…${code.slice(-LONGEST_CODE)}` : code);
  return `${fenceFor(shown, 3)}js\n${shown}\n${fenceFor(shown, 3)}`;
}

function fenceFor(text: string, least: number): string {
  return '`'.repeat(Math.max(least, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));
}
