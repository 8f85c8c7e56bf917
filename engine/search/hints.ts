import { slotAt } from '../catalog/method.js';
import type { Execution } from '../execute/execution.js';
import { type Holder, isObject } from '../execute/exports.js';
import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { Draft } from '../inputs/draft.js';
import { type LiveSite, type Site, sitesOf, withValueAt } from '../inputs/sites.js';
import { usesDoubles } from '../model/double.js';
import { propertyKey, traitsOf } from '../model/operation.js';
import type { Sequence } from '../model/sequence.js';
import { isNode, type Value } from '../model/value.js';
import type { ComparisonHint } from '../world.js';
import { answerSites, tryAnswers } from './answers.js';
import type { Entry } from './archive.js';
import { tryCollaborator } from './collaborators.js';
import { correctedCalls } from './complaints.js';
import { endsWithDone } from './edits.js';
import { tracedToRequests } from './request-hints.js';
import type { Search } from './search.js';
import { leadsOf } from './suggestions/read.js';
import type { Suggestion } from './suggestions/suggestions.js';
import { asText } from './variables.js';

/** A request may need a token, then the right key for it, and then a valid body. */
const MOST_ROUNDS = 3;

/**
 * Runs `entry` with the probes listening, teaches its slots what the code asked of their values, and tries up to
 * `most` inputs that give the code what it asked for. Environment variables that it read are then tried as inputs.
 */
export function followHints(search: Search, entry: Entry, most: number, rounds = MOST_ROUNDS): void {
  const { read, variants } = listen(search, entry, most);
  if (most === 0) return;
  if (usesDoubles(entry.sequence)) tryAnswers(search, entry.sequence, most);
  for (const variant of variants) {
    const attempt = search.pursue(variant, 'requests and commands');
    if (!attempt || attempt.verdict === 'invalid') continue;
    const isProgress =
      search.requests.wasLetThrough(attempt.execution) || search.commandLines.hasTaught(attempt.execution);
    if (isProgress && rounds > 0) followHints(search, attempt.entry(), most, rounds - 1);
  }
  for (const variant of search.variables.variantsOf(entry, read)) {
    const attempt = search.pursue(variant, 'variables');
    // Only a variable that has a value shows what the code wants of it.
    if (attempt && attempt.verdict !== 'invalid') listen(search, attempt.entry(), most);
  }
}

/** Returns the environment variables that `entry` read, and the requests or commands that its answer suggests. */
function listen(search: Search, entry: Entry, most: number): { read: string[]; variants: Sequence[] } {
  const { probes } = search.world;
  if (search.runner.hazards.forbids(entry.sequence)) return { read: [], variants: [] };
  const hints: ComparisonHint[] = [];
  probes.hints = hints;
  const execution = search.runner.run(entry.sequence, Math.min(LONG_ALLOWANCE, 2 * entry.steps + 100));
  probes.hints = undefined;
  const read = [...search.world.variablesRead];
  const variants = [
    ...search.requests.variantsOf(execution),
    ...search.commandLines.variantsOf(execution, hints),
    ...correctedCalls(execution, search),
  ];

  const sites = [...sitesOf(entry.sequence, search.catalog.pool), ...omittedSites(search, entry)];
  const live: LiveSite[] = sites.map((site) => ({ site, live: liveAt(execution, site) }));
  const suggestions = leadsOf(
    search,
    [...live, ...search.variables.sitesOf(entry), ...answerSites(search, entry)],
    tracedToRequests(hints, live),
  );
  search.counts.effort += hints.length * (2 + sites.length / 4);
  for (let i = 0; i < most && suggestions.length > 0; i++) {
    const suggestion = search.random.weighted(suggestions);
    suggestions.splice(suggestions.indexOf(suggestion), 1);
    follow(search, entry, suggestion);
  }
  if (most > 0) tryCollaborator(search, entry, live, hints);
  return { read, variants };
}

function follow(search: Search, entry: Entry, { site, make, boundary }: Suggestion): void {
  const draft = new Draft(entry, site.statement);
  search.calls.turnTo(site.method);
  const isVariable = entry.sequence[site.statement]!.operation.kind === 'environment';
  const value = isVariable ? asText(make(draft)) : make(draft);
  if (isVariable && value === undefined) return;
  if (Object.is(value, site.value) || !site.slot.admits(value, search.random)) return;
  draft.push(withValueAt(entry.sequence[site.statement]!, site.path, value), entry.types[site.statement]);
  const attempt = search.pursue(draft.resume(entry, site.statement + 1, true), 'clues');
  if (boundary !== undefined && attempt?.verdict === 'sound') search.keepBoundary(boundary, attempt);
}

/** The first argument that each call left out: the code may ask things of it too. */
function omittedSites(search: Search, { sequence }: Entry): Site[] {
  return sequence.flatMap(({ operation, args }, statement) => {
    const method = search.catalog.pool.get(operation.id);
    if (
      !method ||
      !traitsOf(operation).takesAnyArguments ||
      args.length >= method.signature.slots.length ||
      endsWithDone(args)
    )
      return [];
    return [{ statement, path: [args.length], value: undefined, slot: slotAt(method.signature, args.length), method }];
  });
}

/** What the site's value became in the run, as far as it can be found without running any of the subject's code. */
function liveAt({ sequence, inputs }: Execution, { statement, path, value }: Site): unknown {
  if (!isNode(value)) return value;
  let node: Value = sequence[statement]!.args[path[0]!];
  let live = inputs[statement]?.[path[0]!];
  for (const index of path.slice(1)) {
    if (!isNode(node) || !isObject(live) || (node.kind !== 'array' && node.kind !== 'object')) return node;
    const key: PropertyKey = node.kind === 'array' ? index : propertyKey(node.entries[index]![0]);
    live = Object.getOwnPropertyDescriptor(live as Holder, key)?.value;
    node = node.kind === 'array' ? node.items[index] : node.entries[index]![1];
  }
  return live ?? value;
}
