import { explainBranch } from '../../../analyzers/constraints/explain.js';
import { Knowledge } from '../../../engine/catalog/knowledge.js';
import type { Target } from '../../../engine/model/layout.js';
import type { Report } from '../../report/report.js';
import type { Prepared } from '../../search/prepared.js';
import type { Started } from '../../search/started.js';

const MOST_LISTED = 10;

const linesOf = ({ start, end }: Target) => end.line - start.line + 1;

/** The largest named functions that are not exported and that no test reaches, with what blocks the way to each. */
export function unreachedFunctions(
  { prepared, opened }: Started,
  reached: ReadonlySet<number>,
  exported: ReadonlySet<number>,
): Report['untested'] {
  const { targets } = prepared.subject;
  const { facts, react, setup } = prepared;
  // What the user left out is not in the way of anything.
  if (setup.selection.only.length > 0 || setup.selection.omit.length > react.length) return [];
  const unloaded = new Set(opened.failures.map(({ module }) => module));
  const isSkipped = ({ file, offset }: Target) =>
    unloaded.has(file) || react.some((part) => part.file === file && part.start <= offset && offset < part.end);
  const functions = [...targets.keys()].filter((id) => targets[id]!.kind === 'function');
  const unreached = functions.filter((id) => {
    const target = targets[id]!;
    const isOutermost = target.within < 0 || reached.has(target.within);
    return (
      !reached.has(id) && !exported.has(id) && isOutermost && /^[\w$#]+$/.test(target.name ?? '') && !isSkipped(target)
    );
  });
  if (unreached.length === 0) return [];

  const knowledge = new Knowledge(facts, targets);
  const callersOf = (id: number) => {
    const index = facts.functions.indexOf(knowledge.factsOf(id)!);
    // The facts count a function among the calls of the one that holds it, which says nothing of who calls it.
    const isOther = (caller: number) => caller !== id && caller !== targets[id]!.within;
    return functions.filter((caller) => isOther(caller) && knowledge.factsOf(caller)?.calls.includes(index));
  };
  return unreached
    .sort((a, b) => linesOf(targets[b]!) - linesOf(targets[a]!))
    .slice(0, MOST_LISTED)
    .map((id) => {
      const target = targets[id]!;
      return {
        operation: `${target.name} (${target.file}:${target.start.line})`,
        reason: `not exported, and ${blockOf(prepared, target, callersOf(id), reached)}`,
      };
    });
}

function blockOf(
  prepared: Prepared,
  { name = '', within }: Target,
  callers: readonly number[],
  reached: ReadonlySet<number>,
): string {
  const { targets } = prepared.subject;
  const nameOf = (id: number) => targets[id]!.name || `the function at ${targets[id]!.file}:${targets[id]!.start.line}`;
  if (callers.length === 0) {
    const condition = within >= 0 && conditionBefore(prepared, name, within, reached);
    if (condition) return `${nameOf(within)} uses it only when ${condition}`;
    return within < 0 ? 'no call of it was found' : `nothing that the tests do with ${nameOf(within)} calls it`;
  }
  const caller = callers.find((id) => reached.has(id));
  if (caller === undefined) return `no test reaches its caller, ${nameOf(callers[0]!)}`;
  const condition = conditionBefore(prepared, name, caller, reached);
  return condition
    ? `${nameOf(caller)} calls it only when ${condition}`
    : `no test takes ${nameOf(caller)} as far as calling it`;
}

/** The condition of the first branch that no test takes, on the way to where `caller` names the function. */
function conditionBefore(
  { subject: { targets, files }, facts }: Prepared,
  name: string,
  caller: number,
  reached: ReadonlySet<number>,
): string | undefined {
  const file = files.find(({ path }) => path === targets[caller]!.file)!;
  const lines = file.text.split(/\r\n?|\n/);
  const site = targets.findLast(
    ({ kind, within, start }, id) =>
      within === caller && kind !== 'condition' && !reached.has(id) && lines[start.line - 1]?.includes(name),
  );
  let blocking = site?.kind === 'branch' ? site : undefined;
  for (let id = site?.parent ?? -1; id >= 0 && !reached.has(id); id = targets[id]!.parent) {
    if (targets[id]!.kind === 'branch') blocking = targets[id];
  }
  const explanation = blocking && explainBranch(file, blocking.offset, facts);
  return explanation?.constraint === 'reach' ? undefined : explanation?.condition;
}
