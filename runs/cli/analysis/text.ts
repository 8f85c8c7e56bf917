import type { PackageAnalysis } from '../../commands/analyze/analysis.js';
import type { Terminal } from '../terminal.js';
import { difficulties } from './difficulties.js';
import { constants, operations, types } from './facts.js';
import { constraints, landscape } from './measures.js';

/** What matters most comes last, since that is what stays on the screen. */
export function analysisText(analysis: PackageAnalysis, terminal: Terminal): string {
  const sections = [operations, constants, types, constraints, landscape, difficulties];
  return `${sections.flatMap((linesOf) => linesOf(analysis, terminal)).join('\n')}\n`;
}
