import type { Execution } from '../execute/execution.js';
import { type Holder, isObject } from '../execute/exports.js';
import { WAIT } from '../model/operation.js';
import { isRequest, Part } from '../model/request.js';
import { childrenOf, isNode } from '../model/value.js';
import type { Entry } from './archive.js';
import type { Attempt, Search } from './search.js';

const MOST_GISTS = 14;
const LONGEST_GIST = 90;

export interface Reply {
  readonly status: number;
  readonly text: string;
}

/** Undefined unless the run ended in a request that was answered. */
export function replyOf({ sequence, results, at }: Execution): Reply | undefined {
  if (!isRequest(sequence[at]!.operation) || !isObject(results[at])) return undefined;
  const { status, statusCode = status, text, body } = results[at] as Holder;
  return { status: Number(statusCode), text: String(text ?? body) };
}

/** A request that was refused has done nothing that a later call could build on. */
export function goesOnAfterRefusal(execution: Execution): boolean {
  const { sequence, at } = execution;
  const isRefused = (index: number) => (replyOf({ ...execution, at: index })?.status ?? 0) >= 400;
  return sequence[at]!.operation !== WAIT && sequence.some((_, index) => index < at && isRefused(index));
}

export const isComplaint = ({ status }: Reply): boolean => status === 400 || status === 422;
export const isDenial = ({ status }: Reply): boolean => status === 401 || status === 403;

/**
 * Keeps a sequence for each different refusal of each route. Guards and validators of other packages have no probes,
 * and routes share their middleware, so a new answer is often the only sign that a request got further.
 */
export class Responses {
  /** For each route, the simplest sequence whose token was accepted. */
  readonly admitted = new Map<string, Entry>();
  /** The same for a token that is known, but gives too few rights. */
  readonly forbidden = new Map<string, Entry>();
  private readonly refusals = new Map<string, Map<string, Entry>>();
  private readonly served = new Set<string>();

  constructor(private readonly search: Search) {}

  note({ execution, verdict, cost, entry }: Attempt): void {
    const reply = verdict === 'invalid' ? undefined : replyOf(execution);
    if (!reply) return;
    const { operation, args } = execution.sequence[execution.at]!;
    const isSimpler = (known: Entry | undefined) => !known || cost < known.cost;
    const hasToken = childrenOf(args[Part.headers]).some(isNode) && reply.status !== 401 && reply.status < 500;
    const known = reply.status === 403 ? this.forbidden : this.admitted;
    if (hasToken && isSimpler(known.get(operation.id))) known.set(operation.id, entry());
    if (reply.status < 400 && verdict === 'sound') {
      // It may have rights to check, or answers to vary.
      if (!this.served.has(operation.id)) this.search.news.push(entry());
      this.served.add(operation.id);
      this.refusals.delete(operation.id);
    }
    // A server error has probes behind it, and often comes of an app that was made from junk.
    if (this.served.has(operation.id) || reply.status >= 500) return;

    const gists = this.refusals.get(operation.id) ?? new Map<string, Entry>();
    const gist = gistOf(reply);
    if (!gists.has(gist) && gists.size >= MOST_GISTS) return;
    if (!gists.has(gist)) this.search.news.push(entry());
    if (isSimpler(gists.get(gist))) this.refusals.set(operation.id, gists.set(gist, entry()));
  }

  get hasSeenAny(): boolean {
    return this.refusals.size + this.served.size > 0;
  }

  get isStuck(): boolean {
    return this.refusals.size > 0;
  }

  /** A refused request of a route that has never succeeded, the later found the likelier. */
  pickStuck(): Entry | undefined {
    const { random } = this.search;
    const entries = [...random.pick([...this.refusals.values()]).values()];
    return entries[Math.max(random.below(entries.length), random.below(entries.length))];
  }
}

/** Without the value that it complains of, as far as that can be told. */
const gistOf = ({ status, text }: Reply): string =>
  `${status} ${text.replace(/"value":[^,]*|[^a-z]+/gi, '').slice(0, LONGEST_GIST)}`;
