import { type Method, slotAt } from '../catalog/method.js';
import { Draft, type Typed } from '../inputs/draft.js';
import { editedValue } from '../inputs/edit-value.js';
import { usesDoubles } from '../model/double.js';
import { traitsOf } from '../model/operation.js';
import { referencesOf, reindexed, withInputs, without } from '../model/reindex.js';
import type { Statement } from '../model/sequence.js';
import { isNode, type Value } from '../model/value.js';
import { otherAnswers } from './answers.js';
import type { Search } from './search.js';

/** A small change to a sequence. It gives the sequence back as it was where it does not apply. */
export type Edit = (search: Search, base: Typed) => Typed;

const BULK = [3, 3, 4, 4, 5, 5, 8, 9, 12, 17, 33, 130];

/** Changes, adds or drops one argument, more often of the last call than of another. */
export const changeArgument: Edit = (search, base) => {
  const { random, calls, catalog } = search;
  const answers = usesDoubles(base.sequence) && random.chance(0.4) ? otherAnswers(search, base.sequence) : [];
  if (answers.length > 0) return { sequence: random.pick(answers)(), types: base.types };
  const last = base.sequence.length - 1;
  for (let tries = 0; tries < 4; tries++) {
    const at = random.chance(0.35) ? last : random.below(last + 1);
    const statement = base.sequence[at]!;
    const method = catalog.pool.get(statement.operation.id);
    if (!method) continue;
    const draft = new Draft(base, at);
    calls.turnTo(method);
    const args = editedArguments(search, draft, method, statement.args);
    if (!args) continue;
    draft.push(withInputs(statement, statement.receiver, args), base.types[at]);
    return resumed(draft, base, at + 1, true);
  }
  return base;
};

function editedArguments(
  search: Search,
  draft: Draft,
  method: Method,
  args: readonly Value[],
): readonly Value[] | undefined {
  const { random, calls } = search;
  const { signature } = method;
  if (traitsOf(method.operation).takesAnyArguments) {
    const hasRoom =
      (args.length < signature.slots.length || (signature.variadic && args.length < 12)) && !endsWithDone(args);
    if (hasRoom && (args.length === 0 || random.chance(0.2)))
      return [...args, calls.values.any(slotAt(signature, args.length), draft)];
    if (args.length > 0 && random.chance(0.03)) return args.slice(0, -1);
  }
  if (args.length === 0) return undefined;
  const i = random.below(args.length);
  const other = random.below(args.length);
  if (other !== i && random.chance(0.12) && !endsWithDone(args)) {
    // Arguments that are alike but for a detail reach the ends of comparisons.
    if (random.chance(0.25)) return args.with(i, args[other]).with(other, args[i]);
    return args.with(
      i,
      random.chance(0.4) ? args[other] : editedValue(calls.values, args[other], slotAt(signature, i), draft),
    );
  }
  return args.with(i, editedValue(calls.values, args[i], slotAt(signature, i), draft));
}

export function endsWithDone(args: readonly Value[]): boolean {
  const last = args[args.length - 1];
  return isNode(last) && last.kind === 'done';
}

/** Adds a call at the end, most often on an object that the sequence has made. */
export const appendCall: Edit = (search, base) => {
  const draft = new Draft(base, Math.max(1, base.types.length));
  return addCall(search, draft, false) ? typed(draft) : base;
};

/** Inserts a call before the end, most often one that changes an object that is used later. */
export const insertCall: Edit = (search, base) => {
  const at = search.random.between(Math.min(1, base.sequence.length - 1), base.sequence.length - 1);
  const draft = new Draft(base, at);
  return addCall(search, draft, true) ? resumed(draft, base, at, false) : base;
};

/** Has an emitter listened to from when it is made, so that what it emits can be asserted. Else as `insertCall`. */
const listenOrInsert: Edit = (search, base) => {
  const { random, catalog, calls, setup } = search;
  const type = setup.facts.events.length > 0 && random.chance(0.3) ? random.pick(base.types) : undefined;
  const on = type && catalog.pool.get(`${type.name}#on`);
  if (!on) return insertCall(search, base);
  const at = base.types.indexOf(type) + 1;
  const draft = new Draft(base, at);
  return calls.add(draft, on, at - 1) ? resumed(draft, base, at, false) : base;
};

function addCall(search: Search, draft: Draft, changing: boolean): boolean {
  const { random, calls, guidance } = search;
  const last = draft.statements.length - 1;
  const recent = draft.types[last] ? last : draft.statements[last]?.receiver;
  const on = random.chance(0.1)
    ? -1
    : recent !== undefined && random.chance(0.6)
      ? recent
      : draft.find(random, () => true);
  const type = draft.types[on];
  if (type) {
    const changers = changing && random.chance(0.85) ? calls.changersOf(type) : [];
    const method =
      changers.length > 0 ? random.pick(changers) : type.methods.length > 0 ? random.pick(type.methods) : undefined;
    if (method && method.role !== 'omitted' && (changing || method.role !== 'outsider' || method.pure))
      return calls.add(draft, method, on);
  }
  const method = changing && random.chance(0.6) ? search.catalog.moduleChanger(random) : guidance.pick();
  return method !== undefined && calls.add(draft, method);
}

export const dropCall: Edit = ({ random }, base) => {
  const { sequence, types } = base;
  if (sequence.length < 2) return base;
  const at = random.below(sequence.length);
  const standIn = referencesOf(sequence[at]!).find((index) => types[index] === types[at]);
  const shorter = without(sequence, at, standIn);
  if (shorter.length === 0) return base;
  return {
    sequence: shorter,
    types: shorter.length === sequence.length - 1 ? types.toSpliced(at, 1) : types.slice(0, at),
  };
};

/** Calls another operation in the place of one, often with the same arguments. */
export const replaceCall: Edit = (search, base) => {
  const { random, catalog, calls, guidance } = search;
  const last = base.sequence.length - 1;
  const at = random.chance(0.6) ? last : random.below(last + 1);
  const statement = base.sequence[at]!;
  const type = statement.receiver === undefined ? undefined : base.types[statement.receiver];
  const producers = at < last && base.types[at] ? [...base.types[at].producers] : [];
  const method =
    producers.length > 0 ? random.pick(producers) : type?.methods.length ? random.pick(type.methods) : guidance.pick();
  if (!method || method.role === 'omitted' || (at === last && method.role === 'outsider')) return base;
  const draft = new Draft(base, at);
  const old = catalog.pool.get(statement.operation.id);
  const alike =
    method.receiver === type &&
    old &&
    traitsOf(old.operation).takesAnyArguments &&
    traitsOf(method.operation).takesAnyArguments;
  if (alike && method.signature.slots.length > 0 && !endsWithDone(statement.args) && random.chance(0.6)) {
    const args = method.signature.variadic ? statement.args : statement.args.slice(0, method.signature.slots.length);
    draft.push({ operation: method.operation, receiver: statement.receiver, args }, method.result);
  } else if (!calls.add(draft, method, method.receiver === type ? statement.receiver : undefined)) return base;
  return resumed(draft, base, at + 1, true);
};

/** Starts one of the sequence's objects off in the state that another archived sequence brought its like to. */
const graftState: Edit = ({ random, archive }, base) => {
  const { sequence, types } = base;
  const used = sequence.at(-1)!.receiver ?? random.below(sequence.length - 1);
  const type = types[used];
  if (!type || archive.reached.length === 0) return base;
  const origin = types.indexOf(type);
  for (let tries = 0; tries < 6; tries++) {
    const [one, other] = [random.pick(archive.reached), random.pick(archive.reached)];
    const donor = archive.best[archive.hits[one]! < archive.hits[other]! ? one : other]!;
    const receiver = donor.sequence.at(-1)!.receiver;
    if (receiver === undefined || donor.types[receiver] !== type || !donor.sound || donor.sequence.length < 3) continue;
    const draft = new Draft(donor, donor.sequence.length - 1);
    const moved: number[] = [];
    for (const [i, statement] of sequence.entries()) {
      moved.push(
        i === origin
          ? receiver
          : draft.push(
              reindexed(statement, (index) => moved[index]!),
              types[i],
            ),
      );
    }
    return typed(draft);
  }
  return base;
};

/** Makes the same call again, which reaches caches, duplicates and second uses; or stops awaiting one. */
const repeatCall: Edit = ({ random, catalog }, base) => {
  const at = random.below(base.sequence.length);
  const statement = base.sequence[at]!;
  if (catalog.pool.context.deferring && at < base.sequence.length - 1 && isPlainCall(statement) && random.chance(0.5)) {
    const { held, ...awaited } = statement;
    return { sequence: base.sequence.with(at, held ? awaited : { ...awaited, held: true }), types: base.types };
  }
  const place = random.chance(0.5) ? at + 1 : base.sequence.length;
  const draft = new Draft(base, place);
  draft.push(statement, base.types[at]);
  return resumed(draft, base, place, false);
};

/** Turns a call that changes its receiver into a loop, so that a container grows past its thresholds. */
export const bulkCall: Edit = (search, base) => {
  const { random, catalog, lexicon } = search;
  const from = random.chance(0.5) ? insertCall(search, base) : base;
  const { sequence } = from;
  const at = random.below(sequence.length - 1);
  const statement = sequence[at]!;
  const method = catalog.pool.get(statement.operation.id);
  if (
    at >= sequence.length - 1 ||
    !method ||
    !method.receiver ||
    method.pure ||
    !isPlainCall(statement) ||
    statement.held
  )
    return from;
  if (sequence.some((later) => referencesOf(later).includes(at))) return from;
  lexicon.turnTo(method);
  const threshold = random.chance(0.3) ? (lexicon.number() ?? 0) : 0;
  const repeat =
    Number.isInteger(threshold) && threshold > 3 && threshold <= 100_000
      ? threshold + random.below(3)
      : random.pick(BULK);
  return {
    sequence: sequence.with(at, {
      operation: statement.operation,
      receiver: statement.receiver,
      args: statement.args,
      repeat,
    }),
    types: from.types,
  };
};

function isPlainCall({ operation, args, repeat }: Statement): boolean {
  return traitsOf(operation).does === 'call' && !endsWithDone(args) && repeat === undefined;
}

const CALL_EDITS = [
  { edit: appendCall, weight: 5 },
  { edit: listenOrInsert, weight: 5 },
  { edit: replaceCall, weight: 4 },
  { edit: graftState, weight: 3 },
  { edit: dropCall, weight: 1.5 },
  { edit: repeatCall, weight: 1.5 },
];

export const changeCalls: Edit = (search, base) => search.random.weighted(CALL_EDITS).edit(search, base);

/** `edit`, and then with falling chance further edits of any sort. */
export function stacked(search: Search, base: Typed, edit: Edit): Typed {
  let edited = edit(search, base);
  while (search.random.chance(0.35) || (edited === base && search.random.chance(0.7))) {
    edited = (search.random.chance(0.7) ? changeArgument : changeCalls)(search, edited);
  }
  return edited;
}

function resumed(draft: Draft, base: Typed, from: number, replaces: boolean): Typed {
  draft.resume(base, from, replaces);
  return typed(draft);
}

function typed({ statements, types }: Draft): Typed {
  return { sequence: statements, types };
}
