import path from 'node:path';
import { fenced, section, span } from '../../report/formats/markdown.js';
import { changeText, changeTitle } from '../../report/formats/wording.js';
import { writeFiles } from '../../report/report-folder.js';
import type { ShownChange } from './compare-versions.js';
import { type Comparison, effortOf, reachOf, verdictOf } from './comparison.js';

/** Writes the comparison for a job summary, and as data. Gives the path of the first. */
export async function writeSummary(comparison: Comparison, reportDir: string): Promise<string> {
  const folder = path.join(reportDir, 'ci');
  await writeFiles(folder, {
    'against.md': markdownOf(comparison),
    'against.json': `${JSON.stringify(comparison, undefined, 2)}\n`,
  });
  return path.join(folder, 'against.md');
}

function markdownOf(comparison: Comparison): string {
  const { changes, doubtful, unreached, ref } = comparison;
  const shown = (change: ShownChange) =>
    `${span(changeTitle(change))}\n\n${fenced([change, ...change.more].map(changeText).join('\n\n'))}\n`;
  const blocks = [
    `## fossick: ${span(comparison.package)}`,
    `**${verdictOf({ ...comparison, ref: span(ref) })}.**`,
    ...section('Changes of behaviour', changes, shown),
    ...section('Inconclusive: changed lines that never ran', unreached, (place) => `- ${span(place)}`),
    ...section('Only on doubtful input', doubtful, shown),
    `Compared ${effortOf(comparison)}. Reached ${reachOf(comparison)}.`,
  ];
  return `${blocks.join('\n\n')}\n`;
}
