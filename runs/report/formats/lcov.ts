import path from 'node:path';
import { groupBy } from '../../../engine/group-by.js';
import type { Target } from '../../../engine/model/layout.js';
import { clipped, visible } from '../../visible.js';

/** An lcov tracefile in which every count is 0 or 1. `prefix` is put before each path. */
export function lcovOf(targets: readonly Target[], covered: ReadonlySet<number>, prefix: string): string {
  const marked = targets.map((target, id) => ({ ...target, line: target.start.line, hits: Number(covered.has(id)) }));
  const files = [...groupBy(marked, ({ file }) => file)].flatMap(([file, own]) => {
    const ofKind = (kind: Target['kind']) =>
      own.filter((target) => target.kind === kind).sort((a, b) => a.line - b.line);
    const names = new Set<string>();
    // A function is known by its name, so no two may share one.
    const functions = ofKind('function').map((target, index) => {
      const plain = oneLine(target.name ?? '').replaceAll(',', '_') || 'anonymous';
      const name = names.has(plain) ? `${plain}#${index}` : plain;
      names.add(name);
      return { ...target, name };
    });
    const lines = [...groupBy(ofKind('statement'), ({ line }) => line)].map(([line, statements]) => ({
      line,
      hits: Number(statements.some(({ hits }) => hits > 0)),
    }));
    const branches = ofKind('branch');
    return [
      'TN:',
      `SF:${oneLine(path.posix.join(prefix, file))}`,
      ...functions.map(({ line, name }) => `FN:${line},${name}`),
      ...functions.map(({ hits, name }) => `FNDA:${hits},${name}`),
      ...totals('FN', functions),
      ...branches.map(({ line, hits }, index) => `BRDA:${line},0,${index},${hits}`),
      ...totals('BR', branches),
      ...lines.map(({ line, hits }) => `DA:${line},${hits}`),
      ...totals('L', lines),
      'end_of_record',
    ];
  });
  return `${files.join('\n')}\n`;
}

function totals(label: string, items: readonly { hits: number }[]): string[] {
  return [`${label}F:${items.length}`, `${label}H:${items.filter(({ hits }) => hits > 0).length}`];
}

function oneLine(text: string): string {
  return clipped(visible(text), Number.POSITIVE_INFINITY);
}
