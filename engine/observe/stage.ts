import { holdsDouble, isBaseClass, isDouble } from '../model/double.js';
import { VALUE } from '../model/operation.js';
import { OUTPUT } from '../model/output.js';
import { focusOf, reindexed, withInputs } from '../model/reindex.js';
import { isRequest } from '../model/request.js';
import type { Sequence, Statement } from '../model/sequence.js';
import { childrenOf, isNode, type Node, rewrite, type Value, withChildren } from '../model/value.js';

const CONTAINERS = new Set<Node['kind']>(['array', 'object', 'map', 'set', 'bytes', 'date']);

/**
 * Gives a name to each input that can be looked at afterwards: callbacks and files anywhere, and the containers
 * that the call under test is given. A printer writes those that no assertion uses back in place.
 */
export function staged(sequence: Sequence): Sequence {
  if (!sequence.some(({ args }) => args.some(isNode))) return sequence;
  const focus = focusOf(sequence);
  const result: Statement[] = [];
  const moved: number[] = [];
  const name = (value: Value): Value => ({ kind: 'ref', index: result.push({ operation: VALUE, args: [value] }) - 1 });
  const stage = (value: Value, containers: boolean): Value => {
    if (!isNode(value) || isBaseClass(value)) return value;
    if (isDouble(value)) return name(withinDouble(value));
    if (value.kind === 'callback' || value.kind === 'file') return name(value);
    const inner =
      value.kind === 'object'
        ? withChildren(
            value,
            value.entries.map(([, item]) => stage(item, false)),
          )
        : value;
    return containers && CONTAINERS.has(value.kind) ? name(inner) : inner;
  };
  /** The doubles in an answer get names, and so does a record with methods, which the code may change. */
  const withinDouble = (value: Node): Node =>
    withChildren(
      value,
      childrenOf(value).map((child) => {
        if (!isNode(child)) return child;
        const isRecord =
          child.kind === 'object' && holdsDouble(child) && child.entries.some(([, part]) => !holdsDouble(part));
        return isDouble(child) || isRecord ? name(withinDouble(child)) : withinDouble(child);
      }),
    );

  sequence.forEach((original, index) => {
    const statement = reindexed(original, (reference) => moved[reference]!);
    const { kind } = statement.operation;
    const asItIs =
      statement.repeat !== undefined || kind === 'value' || kind === 'subclass' || isRequest(statement.operation);
    const stageFiles = (arg: Value) =>
      rewrite(arg, (part) => (isNode(part) && part.kind === 'file' ? name(part) : part));
    const args = asItIs
      ? statement.args
      : statement.args.map((arg) => {
          if (kind === 'command') return stageFiles(arg);
          return kind === 'double' && isNode(arg) ? withinDouble(arg) : stage(arg, index === focus);
        });
    moved.push(result.push(withInputs(statement, statement.receiver, args)) - 1);
  });
  return result;
}

/** `sequence` after a statement that keeps what it prints. */
export function withOutput(sequence: Sequence): Sequence {
  return [{ operation: OUTPUT, args: [] }, ...sequence.map((statement) => reindexed(statement, (index) => index + 1))];
}
