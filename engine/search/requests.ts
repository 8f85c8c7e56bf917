import type { Method } from '../catalog/method.js';
import type { Execution } from '../execute/execution.js';
import { usesDoubles } from '../model/double.js';
import { WAIT } from '../model/operation.js';
import { withInputs } from '../model/reindex.js';
import { hasBody, isRequest, Part, type Secret, WRONG_SECRET } from '../model/request.js';
import type { Sequence, Statement } from '../model/sequence.js';
import { childrenOf, isNode, type Node, type Value } from '../model/value.js';
import { variablesOf } from '../model/variables.js';
import { correctedArguments } from './complaints.js';
import { isComplaint, isDenial, replyOf } from './responses.js';
import type { Search } from './search.js';

type ObjectNode = Node & { kind: 'object' };

const CLAIMS: ObjectNode = { kind: 'object', entries: [['sub', '1']] };
const TOKEN_HEADER = /^authorization$|token$/;
const VERIFIES_TOKENS = /^dependency:.*(jwt|jose|jsonwebtoken|passport)/;
const MOST_EXAMPLES = 3;
/** Each way past a refusal gets this many tries with each route, and then ever fewer. */
const SURE_TRIES = 12;

/** Gets requests past the checks of other packages, into which no probe can see: tokens and validation schemas. */
export class Requests {
  private readonly tries = new Map<string, number>();

  constructor(private readonly search: Search) {}

  /** Forms of the sequence that has just run which may be let further than it was. */
  variantsOf(execution: Execution): Sequence[] {
    const { sequence, at } = execution;
    const statement = sequence[at]!;
    const { operation, args } = statement;
    const method = this.search.catalog.pool.get(operation.id);
    if (!isRequest(operation) || !method) return [];
    const changed = (part: number, value: Value) =>
      sequence.with(at, withInputs(statement, statement.receiver, args.with(part, value)));

    const secret = operation.secret ? undefined : this.secretShown(sequence);
    if (secret) {
      for (const other of method.receiver?.methods ?? [method])
        Object.assign(other, { operation: { ...other.operation, secret } });
      return [sequence.with(at, { ...statement, operation: method.operation })];
    }
    const reply = replyOf(execution);
    if (reply && isDenial(reply)) {
      const headers = this.signedIn(method, args[Part.headers] as ObjectNode);
      const own = headers && this.isDue(method, 'token') ? [changed(Part.headers, headers)] : [];
      return [...this.borrowing('admitted', statement, method), ...own];
    }
    const { admitted, forbidden } = this.search.responses;
    if (reply && reply.status < 400 && admitted.has(operation.id) && !forbidden.has(operation.id))
      return this.borrowing('forbidden', statement, method);
    if (!reply || !isComplaint(reply) || !this.isDue(method, 'schema')) return [];
    const main = hasBody(operation.method) ? Part.body : Part.query;
    const filled = correctedArguments(args, [...new Set([main, Part.query])], reply.text, this.search.random).map(
      (corrected) => sequence.with(at, withInputs(statement, statement.receiver, corrected)),
    );
    return [...filled, ...this.examplesFor(reply.text).map((example) => changed(main, example))];
  }

  /** Whether `sequence` has a request before its last call that is unlikely to leave anything behind. */
  hasIdleRequest(sequence: Sequence): boolean {
    const early = sequence.find(({ operation }, at) => at < sequence.length - 1 && isRequest(operation))?.operation;
    if (!early || !isRequest(early) || sequence.at(-1)!.operation === WAIT) return false;
    return early.method === 'GET' || usesDoubles(sequence);
  }

  /** Whether a variant is worth following up. The parts of a request that was accepted become examples for its route. */
  wasLetThrough(execution: Execution): boolean {
    const { operation, args } = execution.sequence[execution.at]!;
    const reply = replyOf(execution);
    if (!isRequest(operation)) return false;
    if (reply && isComplaint(reply))
      return childrenOf(args[operation.method === 'GET' ? Part.query : Part.body]).length === 0;
    if (reply?.status === 401 && !operation.secret) return true;
    const slots = this.search.catalog.pool.get(operation.id)?.signature.slots ?? [];
    for (const [part, slot] of slots.entries()) if (part !== Part.params) slot.showExample(args[part]);
    return true;
  }

  /** The request with the token and the doubles with which another route was so treated by its guard. */
  private borrowing(treated: 'admitted' | 'forbidden', { args }: Statement, method: Method): Sequence[] {
    const { responses, random, catalog } = this.search;
    const donors = [...responses[treated]].filter(([id]) => catalog.pool.get(id)?.receiver === method.receiver);
    if (donors.length === 0 || !this.isDue(method, treated)) return [];
    return random
      .shuffled(donors)
      .slice(0, MOST_EXAMPLES)
      .map(([, { sequence }]) => {
        const { receiver, args: theirs } = sequence.at(-1)!;
        return sequence.with(-1, {
          operation: method.operation,
          receiver,
          args: args.with(Part.headers, theirs[Part.headers]),
        });
      });
  }

  /** The key that the code has just checked a token with, if that is not the one that the token was signed with. */
  private secretShown(sequence: Sequence): Secret | undefined {
    const { world } = this.search;
    const key = world.web.keys.find((text) => text !== (WRONG_SECRET as { text: string }).text);
    if (key === undefined) return undefined;
    const env = { ...(world.builtin('process') as NodeJS.Process).env, ...Object.fromEntries(variablesOf(sequence)) };
    const holders = Object.keys(env).filter((name) => env[name] === key);
    const variable = holders.find((name) => /JWT|TOKEN/i.test(name)) ?? holders[0];
    return variable === undefined ? { text: key } : { variable };
  }

  /** `headers` with a token in each header that takes one; undefined if it has one, or the project reads none. */
  private signedIn({ operation, signature }: Method, headers: ObjectNode): ObjectNode | undefined {
    const isAuthorized = operation.kind === 'handler' && operation.takes === 'authorized event';
    if (!isAuthorized && !this.search.setup.facts.platform.some((name) => VERIFIES_TOKENS.test(name))) return undefined;
    if (headers.entries.some(([, value]) => isNode(value))) return undefined;
    const read = signature.slots[Part.headers]!.choiceOf('object')!.fields.map(({ name }) => name);
    const name = read.find((known) => TOKEN_HEADER.test(known)) ?? 'authorization';
    return { kind: 'object', entries: [...headers.entries.filter(([key]) => key !== name), [name, CLAIMS]] };
  }

  /** The objects that the project's schemas accept, first those whose fields the complaint names. */
  private examplesFor(complaint: string): Value[] {
    const { random, setup } = this.search;
    const words = new Set(complaint.match(/\w+/g));
    const fitOf = ({ entries }: ObjectNode) =>
      entries.filter(([key]) => words.has(key as string)).length - entries.length / 10;
    const examples = random.shuffled(setup.facts.schemaExamples as readonly ObjectNode[]);
    const ranked = examples.toSorted((a, b) => fitOf(b) - fitOf(a));
    return [...new Set([...ranked.slice(0, MOST_EXAMPLES), ...examples.slice(0, MOST_EXAMPLES)])];
  }

  private isDue({ index }: Method, way: string): boolean {
    const tries = (this.tries.get(`${index} ${way}`) ?? 0) + 1;
    this.tries.set(`${index} ${way}`, tries);
    return tries <= SURE_TRIES || this.search.random.chance(SURE_TRIES / tries);
  }
}
