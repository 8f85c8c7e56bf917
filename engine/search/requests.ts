import type { Method } from '../catalog/method.js';
import type { Execution } from '../execute/execution.js';
import { type Holder, isObject } from '../execute/exports.js';
import { withInputs } from '../model/reindex.js';
import { hasBody, isRequest, Part, type Secret, WRONG_SECRET } from '../model/request.js';
import type { Sequence } from '../model/sequence.js';
import { childrenOf, isNode, type Node, type Value } from '../model/value.js';
import { variablesOf } from '../model/variables.js';
import type { Search } from './search.js';

type ObjectNode = Node & { kind: 'object' };

const CLAIMS: ObjectNode = { kind: 'object', entries: [['sub', '1']] };
const TOKEN_HEADER = /^authorization$|token$/;
const VERIFIES_TOKENS = /^dependency:.*(jwt|jose|jsonwebtoken|passport)/;
const MOST_EXAMPLES = 3;
/** Each way past a refusal gets this many tries with each route, and then ever fewer. */
const SURE_TRIES = 6;

/** Gets requests past the checks of other packages, into which no probe can see: tokens and validation schemas. */
export class Requests {
  private readonly tries = new Map<string, number>();

  constructor(private readonly search: Search) {}

  /** Forms of the sequence that has just run which may be let further than it was. */
  variantsOf({ sequence, results, at }: Execution): Sequence[] {
    const statement = sequence[at]!;
    const { operation, args } = statement;
    const method = this.search.catalog.pool.get(operation.id);
    if (!isRequest(operation) || !method) return [];
    const { status, statusCode = status, text, body } = (isObject(results[at]) ? results[at] : {}) as Holder;
    const changed = (part: number, value: Value) =>
      sequence.with(at, withInputs(statement, statement.receiver, args.with(part, value)));

    const secret = operation.secret ? undefined : this.secretShown(sequence);
    if (secret) {
      for (const other of method.receiver?.methods ?? [method])
        Object.assign(other, { operation: { ...other.operation, secret } });
      return [sequence.with(at, { ...statement, operation: method.operation })];
    }
    if (statusCode === 401 || statusCode === 403) {
      const headers = this.signedIn(method, args[Part.headers] as ObjectNode);
      return headers && this.isDue(method, 'token') ? [changed(Part.headers, headers)] : [];
    }
    if ((statusCode !== 400 && statusCode !== 422) || !this.isDue(method, 'schema')) return [];
    const part = hasBody(operation.method) ? Part.body : Part.query;
    return this.examplesFor(String(text ?? body)).map((example) => changed(part, example));
  }

  /** Whether a variant is worth following up. The parts of a request that was accepted become examples for its route. */
  wasLetThrough({ sequence, results, at }: Execution): boolean {
    const { operation, args } = sequence[at]!;
    const { status, statusCode = status } = (isObject(results[at]) ? results[at] : {}) as Holder;
    if (!isRequest(operation)) return false;
    if (statusCode === 400 || statusCode === 422)
      return childrenOf(args[operation.method === 'GET' ? Part.query : Part.body]).length === 0;
    if (statusCode === 401 && !operation.secret) return true;
    const slots = this.search.catalog.pool.get(operation.id)?.signature.slots ?? [];
    for (const [part, slot] of slots.entries()) if (part !== Part.params) slot.showExample(args[part]);
    return true;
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
