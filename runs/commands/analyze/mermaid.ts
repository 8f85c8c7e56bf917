import type { TypeNode } from '../../../engine/analysis/type-node.js';
import { groupBy } from '../../../engine/group-by.js';
import { clipped, visible } from '../../visible.js';

/** An arrow leads from a type to one that is made with it. A type that could not be built is dashed and red. */
export function mermaidOf(types: readonly TypeNode[]): string {
  const ids = new Map(types.map(({ name }, i) => [name, `t${i}`]));
  const lines = types.map(({ name, built }) => `${ids.get(name)}[${quoted(name)}]${built ? '' : ':::unbuilt'}`);
  for (const { name, extends: parent, producers } of types) {
    if (parent !== undefined) lines.push(`${ids.get(name)} -. extends .-> ${ids.get(parent)}`);
    const uses = producers.flatMap(({ operation, needs }) => needs.map((need) => ({ operation, need })));
    for (const [need, [first, ...more]] of groupBy(uses, (use) => use.need)) {
      const label = more.length > 0 ? `${first!.operation} and ${more.length} more` : first!.operation;
      if (need !== name) lines.push(`${ids.get(need)} -->|${quoted(label)}| ${ids.get(name)}`);
    }
  }
  if (types.some(({ built }) => !built)) lines.push('classDef unbuilt stroke:#c0392b,stroke-dasharray:4');
  return ['flowchart LR', ...lines.map((line) => `  ${line}`)].join('\n');
}

/** Mermaid reads HTML and Markdown in a label, and `#` starts its entities. */
function quoted(text: string): string {
  return `"${clipped(visible(text), 120).replace(/[^\p{L}\p{N} .,()$-]/gu, (sign) => `#${sign.codePointAt(0)};`)}"`;
}
