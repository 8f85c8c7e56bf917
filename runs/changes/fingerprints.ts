import { createHash } from 'node:crypto';
import type { AnyNode } from 'acorn';
import type { Subject } from '../../sandbox/subject.js';

/** A function, or the top level of a file, with a hash of its own code. */
export interface Unit {
  readonly fingerprint: string;
  readonly file: string;
  readonly node: AnyNode;
  /** Undefined for a top level. */
  readonly target?: number;
}

const LAYOUT = new Set(['start', 'end', 'range', 'loc', 'raw']);

/**
 * A fingerprint ignores comments, layout, the file, and the functions nested inside. So a function that is moved or
 * formatted has not changed, and a change is laid at the innermost function alone.
 */
export function unitsOf({ files, targets }: Pick<Subject, 'files' | 'targets'>): Unit[] {
  const byPlace = new Map<string, number>();
  for (const [id, { kind, file, offset }] of targets.entries())
    if (kind === 'function') byPlace.set(`${offset} ${file}`, id);
  return files.flatMap(({ path: file, program }) => {
    const units: Unit[] = [];
    const pending: { root: AnyNode; target?: number }[] = [{ root: program }];
    for (const { root, target } of pending) {
      const fingerprint = digest(root, target === undefined ? '' : targets[target]!.name, (node, owner) => {
        const inner = byPlace.get(`${owner.start} ${file}`);
        if (inner !== undefined) pending.push({ root: node, target: inner });
        return inner !== undefined;
      });
      units.push({ fingerprint, file, node: root, target });
    }
    return units;
  });
}

/** Of its units, and of each top-level statement. */
export function fingerprintsOf(subject: Pick<Subject, 'files' | 'targets'>): string[] {
  const statements = subject.files.flatMap(({ program }) => program.body.map(statementFingerprint));
  return [...new Set([...unitsOf(subject).map(({ fingerprint }) => fingerprint), ...statements])].sort();
}

const ofFiles = new WeakMap<Subject['files'], ReadonlyMap<string, string>>();

/** A hash of each file's whole code, by its path. */
export function fileFingerprints({ files }: Subject): ReadonlyMap<string, string> {
  if (!ofFiles.has(files))
    ofFiles.set(files, new Map(files.map(({ path, program }) => [path, digest(program, '', () => false)])));
  return ofFiles.get(files)!;
}

/** A hash of a statement without the functions in it. */
export const statementFingerprint = (statement: AnyNode): string => digest(statement, '', () => true);

/** The units of `subject` that a source with the fingerprints `known` did not have. */
export function changedUnits(subject: Subject, known: readonly string[]): Unit[] {
  const fingerprints = new Set(known);
  return unitsOf(subject).filter(({ fingerprint }) => !fingerprints.has(fingerprint));
}

/** `standsApart` is asked of each nested function, with the node that its target starts at. */
function digest(root: AnyNode, name = '', standsApart: (node: AnyNode, owner: AnyNode) => boolean): string {
  const words = [name];
  const classOf = new Map<unknown, AnyNode>();
  const stack: unknown[] = [root];
  while (stack.length > 0) {
    const item = stack.pop();
    if (typeof item !== 'object' || item === null) {
      words.push(`${typeof item} ${item}`);
      continue;
    }
    const node = item as AnyNode;
    if (node.type === 'ClassDeclaration' || node.type === 'ClassExpression') {
      for (const member of node.body.body)
        if (member.type === 'MethodDefinition' && member.kind === 'constructor') classOf.set(member.value, node);
    }
    if (node !== root && 'params' in node && standsApart(node, classOf.get(node) ?? node)) continue;
    for (const [key, value] of Object.entries(item)) {
      // A template's `raw` has no `type` beside it, and is what a tag sees.
      if (!LAYOUT.has(key) || !('type' in item)) stack.push(value, key);
    }
  }
  return createHash('sha256').update(words.join('\0')).digest('hex').slice(0, 12);
}
