import type { Analysis } from '../../commands/analyze/analysis.js';
import { visible } from '../../visible.js';
import { terminalOf } from '../terminal.js';
import { analysisText } from './text.js';

export type Form = 'text' | 'json' | 'mermaid';

export function printed(analysis: Analysis, form: Form): string {
  // What `visible` writes for a character is also its escape in JSON.
  if (form === 'json') return `${visible(JSON.stringify(analysis, null, 2))}\n`;
  if (form === 'mermaid') return analysis.packages.map(({ mermaid }) => `${mermaid}\n`).join('\n');
  return analysis.packages.map((one) => analysisText(one, terminalOf(process.stdout))).join('');
}
