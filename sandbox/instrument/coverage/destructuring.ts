import type { AnyNode, ObjectPattern } from 'acorn';
import type { FunctionNode } from '../../../engine/syntax/nodes.js';
import { isAnonymous, keyName } from '../../../engine/syntax/source.js';
import type { Writer } from '../rewrite/writer.js';
import { shown, whenListening } from './hints.js';

function reportKeys(pattern: ObjectPattern, holder: string): string {
  const keys = pattern.properties.flatMap((part) =>
    part.type === 'Property' ? (keyName(part.key, part.computed) ?? []) : [],
  );
  return `destructured(${holder},${JSON.stringify(keys)})`;
}

/** A declaration or assignment that reports the keys which its value lacks. */
export function watchedPattern(writer: Writer, node: AnyNode, pattern: ObjectPattern, value: AnyNode): string {
  return writer.copy(node, (child) => {
    if (child !== value) return writer.write(child);
    const holder = writer.temporary();
    return shown(writer, value, holder, reportKeys(pattern, holder));
  });
}

/**
 * A destructured parameter has no name to report. So it gets one, and its pattern moves into a rest parameter:
 * `({ a })` becomes `(p, ...{ absent: { a } = p })`, which has the same `length` and the same scopes.
 */
export function watchedParameters(writer: Writer, { params }: FunctionNode): string | undefined {
  const { parent } = writer;
  if (parent && 'kind' in parent && parent.kind === 'set') return undefined;
  // A pattern must not move past a default value, which would then be evaluated before it.
  const lastBusy = params.findLastIndex(({ type }) => type !== 'Identifier' && type !== 'ObjectPattern');
  const busy = params[lastBusy];
  const firstMovable = busy?.type === 'AssignmentPattern' && !isAnonymous(busy.right) ? lastBusy : lastBusy + 1;
  const patternOf = (parameter: AnyNode) => (parameter.type === 'AssignmentPattern' ? parameter.left : parameter);
  const patterns = params.slice(firstMovable).map(patternOf);
  if (!patterns.some(({ type }) => type === 'ObjectPattern')) return undefined;
  const moved: string[] = [];
  const kept = writer.splice(params[0]!.start, params.at(-1)!.end, params, (parameter) => {
    const pattern = patternOf(parameter);
    if (pattern.type !== 'ObjectPattern' || !patterns.includes(pattern)) return writer.write(parameter);
    const name = `${writer.prefix}p${moved.length}`;
    moved.push(`${name}:${writer.write(pattern)}=(${whenListening(writer, reportKeys(pattern, name))},${name})`);
    if (parameter.type !== 'AssignmentPattern') return name;
    const fallback = (value: AnyNode) => writer.initializer(() => writer.write(value));
    return (
      name + writer.inside(parameter, () => writer.splice(pattern.end, parameter.end, [parameter.right], fallback))
    );
  });
  return `${kept},...{${moved.join()}}`;
}
