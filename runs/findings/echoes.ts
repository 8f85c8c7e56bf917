import { encode } from '../../engine/model/codec.js';
import type { Finding } from '../../engine/model/finding.js';
import { childrenOf, isNode, type Value } from '../../engine/model/value.js';

/**
 * Leaves out the findings that only repeat a better one: one broken object fails in every method that it meets, and
 * a function that passes its work on fails as its callee does. `findings` come shrunk, and the best first.
 */
export function withoutEchoes(findings: readonly Finding[]): Finding[] {
  const blamed = new Set<string>();
  const marks = new Set<string>();
  return findings.filter((finding) => {
    const { kind, operation, sequence, basis = sequence } = finding;
    const earlier = basis.slice(0, -1);
    // An argument that survived shrinking is there because the failure needs it. A clone is often made by a round trip.
    const own = earlier.flatMap(({ operation: { id }, args }) => {
      const telling = args.flatMap((arg) => (isNode(arg) ? childrenOf(arg) : [arg])).filter(isTelling);
      return args.some(isBlank)
        ? `blank ${id}`
        : telling.length > 0
          ? encode([kind === 'clone' ? 'round trip' : kind, id, telling])
          : [];
    });
    if (kind === 'comparison') own.push(encode([kind, finding.expected, finding.source?.file]));
    own.push(...marksOf(finding));
    const followsBug = earlier.some(({ operation: { id } }) => id !== operation && blamed.has(id));
    if (own.some((mark) => marks.has(mark)) || (followsBug && kind === 'collection')) return false;
    for (const mark of own) marks.add(mark);
    if (kind === 'collection' || kind === 'clone' || kind === 'invariant') blamed.add(operation);
    return true;
  });
}

/** What two findings of one cause have in common, though they come from sibling methods or from two builds. */
function marksOf({ kind, operation, actual, source, sequence, basis = sequence }: Finding): string[] {
  const { args } = basis.at(-1)!;
  const name = operation.split(/[#.]/).at(-1);
  const marks: unknown[][] = [[name, basis.map((statement) => statement.args)]];
  if (kind === 'internal error' && source) marks.push([operation, source.file], [actual, source.file]);
  // The wording of a broken law quotes its values, while that of a hang or a pollution is always the same.
  if (args.length > 0 && !/hang|overflow|pollution/.test(kind)) marks.push([args, actual]);
  if (kind === 'wrong type') marks.push([actual, source?.file]);
  // Code that lets a path reach a prototype goes wrong there in other ways too.
  const hostile = /__proto__|prototype/.test(encode(basis.map((statement) => statement.args)));
  return [...marks.map((mark) => encode([kind, mark])), ...(hostile ? [`hostile ${operation}`] : [])];
}

/** Texts with no letter or digit all break an object in the same way, as nothing is read from them. */
const isBlank = (value: Value): boolean => typeof value === 'string' && !/[\p{L}\d]/u.test(value);

function isTelling(value: Value): boolean {
  if (typeof value === 'string') return !/^[abc1-5]$/.test(value);
  return typeof value === 'number' && !(Number.isInteger(value) && value >= 1 && value <= 5);
}
