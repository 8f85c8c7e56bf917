import path from 'node:path';
import type { Merged } from '../../commands/explore/merge.js';
import type { Replayed } from '../../commands/replay/findings.js';
import type { FailCondition } from '../../config/options.js';
import { idOf } from '../../findings/id.js';
import { ENDINGS } from '../../report/figures.js';
import { changeReach, changeTitle, findingText, findingTitle, newsOf } from '../../report/formats/wording.js';
import type { Change, Report } from '../../report/report.js';
import type { PackageResult, RunResult } from '../../report/result.js';
import { clipped, visible } from '../../visible.js';
import { counted, duration } from '../../words.js';
import { printResult } from '../print-result.js';
import type { ExitStatus } from '../run-command.js';
import { coverageTable, mutation } from '../summary/coverage.js';
import { findings } from '../summary/findings.js';
import { loadFailures } from '../summary/gaps.js';
import { codeLines, firstOf, indented, section } from '../summary/layout.js';
import { allVisible, nearPath } from '../summary/summary.js';
import { terminalOf } from '../terminal.js';

export type Conditions = { readonly failOn: readonly FailCondition[] };

export const terminal = terminalOf(process.stdout);
const { paint } = terminal;
export const line = (text: string, most = 300) => clipped(visible(text), most);
export const shown = (...parts: string[]) => visible(nearPath(path.resolve(...parts), process.cwd()));

export function printLines(lines: readonly string[], failures: readonly string[] = []): ExitStatus {
  process.stdout.write(`${lines.join('\n')}\n`);
  return printResult({ packages: [], failures });
}

export function printNight({ packages, failures }: RunResult): ExitStatus {
  return printLines(packages.flatMap(night), failures);
}

/** Only what is new is shown in full. */
function night({ report: raw, reportDir }: PackageResult): string[] {
  const report = allVisible(raw);
  const { fixed = [], sequences, seconds, ended } = report;
  const open = report.findings.filter(({ known }) => known);
  const fresh = { ...report, findings: report.findings.filter(({ known }) => !known) };
  const listed = (items: NonNullable<Report['fixed']>) => firstOf(items, 10, terminal, (finding) => [named(finding)]);
  return [
    ...coverageTable(report, terminal),
    ...mutation(report, terminal),
    ...loadFailures(report, terminal),
    ...section(paint.bold(`${open.length} still open`), listed(open)),
    ...section(paint.bold.green(`${fixed.length} fixed`), listed(fixed)),
    ...changes(report.changes, 10),
    ...findings(fresh, terminal, (file) => shown(reportDir, file)),
    '',
    paint.bold(`${line(report.package, 80)}: ${newsOf(report)}`),
    ...indented([
      fact('search', `${counted(sequences.executed, 'sequence')} in ${duration(seconds)}`),
      fact('report', shown(reportDir, 'index.html')),
      fact('for CI', shown(reportDir, 'ci')),
      ...(ended === 'interrupted' || ended === 'exhausted' ? [ENDINGS[ended]] : []),
    ]),
  ];
}

export function printReplayed({ replayed, failOn }: { replayed: readonly Replayed[] } & Conditions): ExitStatus {
  const labels = { holds: paint.red('holds  '), fixed: paint.green('fixed  '), unknown: paint.yellow('unknown') };
  const lines = replayed.flatMap((finding) => [
    `${labels[finding.standing]} ${named(finding)}`,
    ...(replayed.length === 1 ? indented(codeLines(visible(findingText(finding)))) : []),
  ]);
  const count = (wanted: Replayed['standing']) => replayed.filter(({ standing }) => standing === wanted).length;
  const unknown = count('unknown') > 0 ? `, ${count('unknown')} could not be run to a verdict` : '';
  const verdict = `${counted(replayed.length, 'finding')}: ${count('holds')} still open, ${count('fixed')} fixed${unknown}`;
  const fails = count('holds') + count('unknown') > 0 && failOn.includes('findings');
  return printLines([...lines, paint.bold(verdict)], fails ? [`${verdict} (--fail-on findings).`] : []);
}

export function printMerged({ merged, failOn }: { merged: Merged } & Conditions): ExitStatus {
  const { folder, sources, before, state } = merged;
  const openIn = (own: Merged['state']) =>
    own.findings.flatMap(({ finding, status }) => (status === 'open' ? { ...finding, id: idOf(finding) } : []));
  const [known, open] = [new Set(openIn(before).map(({ id }) => id)), openIn(state)];
  const fresh = open.filter(({ id }) => !known.has(id));
  const sequences = counted(state.archive.length + state.corpus.length, 'sequence');
  const totals = `${sequences}, ${counted(open.length, 'open finding')} (${fresh.length} new)`;
  const failing = { findings: open.length, 'new-findings': fresh.length, changes: 0 };
  return printLines(
    [
      ...fresh.map((one) => `new  ${named(one)}`),
      `Merged ${counted(sources, 'state')} into ${shown(folder)}: ${totals}.`,
    ],
    failOn.flatMap((own) =>
      failing[own] > 0 ? `The state has ${counted(failing[own], 'finding')} (--fail-on ${own}).` : [],
    ),
  );
}

function named(finding: NonNullable<Report['fixed']>[number]): string {
  return `${line(findingTitle(finding))} ${paint.dim(`[${line(finding.id)}]`)}`;
}

function changes(all: readonly Change[], most: number): string[] {
  const lines = firstOf(all, most, terminal, (change) => [
    ...(change === all[0] ? [] : ['']),
    paint.bold(line(changeTitle(change))),
    ...indented([...exampleLines(change), ...(changeReach(change) ? [paint.dim(line(changeReach(change)))] : [])]),
  ]);
  return section(paint.bold.yellow(`${counted(all.length, 'change')} of behaviour`), lines);
}

export function exampleLines({ call, before, now }: Change): string[] {
  return [...codeLines(visible(call)).map((code) => paint.cyan(code)), fact('before', before), fact('now', now)];
}

export function fact(label: string, text: string): string {
  return paint.dim(label.padEnd(10)) + line(text);
}
