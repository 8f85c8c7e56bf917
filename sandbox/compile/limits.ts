import type { Node } from 'acorn';

/** TypeScript's compiler, the largest file in common use, has 9 MB. */
export const MAX_FILE_BYTES = 32 * 2 ** 20;
/** For a file under test, which is also parsed and instrumented. All of lodash has 0.5 MB. */
export const MAX_OWN_FILE_BYTES = 5 * 2 ** 20;
/** Levels of the syntax tree. Every stage after parsing recurses over it. */
export const MAX_NESTING = 800;

/** The first node found below `MAX_NESTING` levels. */
export function tooDeep(program: Node): Node | undefined {
  let level = [program];
  for (let depth = 0; depth < MAX_NESTING && level.length > 0; depth++) {
    const next: Node[] = [];
    const add = (child: Partial<Node> | null) => typeof child?.type === 'string' && next.push(child as Node);
    for (const node of level) {
      for (const child of Object.values(node)) {
        if (Array.isArray(child)) child.forEach(add);
        else add(child);
      }
    }
    level = next;
  }
  return level[0];
}
