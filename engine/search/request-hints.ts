import { type Holder, isObject } from '../execute/exports.js';
import type { LiveSite } from '../inputs/sites.js';
import { isRequest, isSettableHeader, Part } from '../model/request.js';
import { isNode } from '../model/value.js';
import type { ComparisonHint } from '../world.js';

/** Looked for on the request, or on a table of schemas, rather than on what was sent. */
const PARTS = /^(params|query|headers)$/;

/**
 * A handler never gets the objects of a request themselves, but what the framework has parsed from their text.
 * This puts the inputs in the place of those copies, so that a key which the code looked for is added to them.
 */
export function tracedToRequests(
  hints: readonly ComparisonHint[],
  all: readonly LiveSite[],
): readonly ComparisonHint[] {
  const sites = all.filter(({ site }) => isRequest(site.method.operation) && isNode(site.value));
  if (sites.length === 0) return hints;
  const partOf = (part: number) => sites.filter(({ site }) => site.path.length === 1 && site.path[0] === part);
  const [queries, headers] = [partOf(Part.query), partOf(Part.headers)];
  return hints.flatMap((hint, at): ComparisonHint[] => {
    if (hint.kind !== 'miss' || typeof hint.key !== 'string' || !isObject(hint.holder)) return [hint];
    const { holder, key } = hint;
    const tag = Object.prototype.toString.call(holder);
    const traced = (to: LiveSite[], name = key) => to.map(({ live }) => ({ ...hint, holder: live, key: name }));
    if (tag === '[object URLSearchParams]') return traced(queries);
    if (tag === '[object Headers]' || (Object.hasOwn(holder, 'host') && !('port' in holder))) {
      const name = key.toLowerCase();
      return isSettableHeader(name) ? traced(headers, name) : [];
    }
    const sources = sites.filter((site) => mayBeCopy(holder, site) && !hint.called && !PARTS.test(key));
    for (const { site } of sources) learnWanted(site, key, hints[at + 1]);
    return [hint, ...traced(sources)];
  });
}

/** What a missing field is compared with next is an example of it, whatever its name suggests. */
function learnWanted({ slot, value }: LiveSite['site'], key: string, next: ComparisonHint | undefined): void {
  const choice = slot.choiceFor(value, 'object');
  if (!choice || next?.kind !== 'compare' || next.left !== undefined || typeof next.right !== 'string') return;
  choice.learnField(key);
  const field = choice.field(key);
  if (!field.examples.includes(next.right)) field.showExample(next.right);
}

/** A validator may have added defaults, so the copy can have more than the input. */
function mayBeCopy(holder: Holder, { site: { value, path } }: LiveSite): boolean {
  if (!isNode(value) || value.kind !== 'object' || Array.isArray(holder) || typeof holder === 'function') return false;
  if (path.length === 1 && path[0] === Part.headers) return false;
  if (value.entries.length > 0) return value.entries.every(([key]) => Object.hasOwn(holder, key as string));
  return Object.keys(holder).length === 0;
}
