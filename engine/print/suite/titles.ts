import { groupBy } from '../../group-by.js';
import { traitsOf } from '../../model/operation.js';
import type { Statement } from '../../model/sequence.js';
import type { TestCase } from '../../model/test-case.js';
import { answerOf, givenTo } from './answer-titles.js';
import { contrastsOf } from './contrast.js';
import { outcomeOf } from './outcomes.js';
import { type Peculiarity, peculiaritiesOf } from './peculiarities.js';
import { argumentsOf, callOf, describe, settingsOf } from './phrases.js';

/** What fits on the line of an `it` at the default width. */
const LONGEST_TITLE = 80;
const MOST_SETTINGS = 2;
/** How much of its inputs a title may show when nothing else tells it from another. */
const WHOLE_INPUT = 100;
/** An outcome that is long, or had to be cut short, is better read in the assertion. */
const VAGUE =
  /^(returns|makes|resolves to|leaves .* as) (.*…|(?!an? .* whose ).{21}|.{44}|an object$|one item$|\d+ items$|\{ [\w$, ]+ \}$|\{ __proto__)/;

/** Titles for the tests of one operation that say what comes out, and what is special about the case. They are added to `taken`. */
export function titlesOf(tests: readonly TestCase[], taken: Set<string>): string[] {
  const peculiarities = tests.map(peculiaritiesOf);
  const shares = groupBy(peculiarities.flat(), ({ phrase }) => phrase);
  const isRare = ({ phrase, isStriking }: Peculiarity) =>
    shares.get(phrase)!.length <= (isStriking ? Math.max(1, tests.length / 3) : 1);
  const drafts = tests.map((test, at) =>
    draftOf(test, peculiarities[at]!, isRare, (at === 0 && !test.throws) || tests.length < 3),
  );
  const alike = [...groupBy(drafts, ({ wishes }) => wishes[0]!).values()];
  const contrasts = new Map(alike.flatMap((group) => [...contrastsOf(group.map(({ test }) => test))]));
  return drafts.map((draft) => {
    const title = freeTitle(draft, contrasts.get(draft.test) ?? [], taken);
    taken.add(title);
    return title;
  });
}

interface Draft {
  readonly test: TestCase;
  /** What can stand before a `when`. */
  readonly lead: string;
  /** Those that say what is special, then those that only say what is called. In each the plainest come first. */
  readonly special: readonly string[];
  readonly wishes: readonly string[];
  /** However long it is. */
  readonly last: string;
}

function draftOf(
  test: TestCase,
  peculiar: readonly Peculiarity[],
  isRare: (peculiarity: Peculiarity) => boolean,
  isUsual: boolean,
): Draft {
  const focus = test.sequence[test.focus]!;
  const settings = settingsOf(test).slice(0, MOST_SETTINGS).join(' and ');
  const outcome = answerOf(test) ?? outcomeOf(test);
  const set = (wish: string) => (settings ? `${wish} when ${settings}` : wish);
  const given = givenTo(test);
  if (given !== undefined) {
    const wishes = [outcome + given, `${outcome} to ${focus.operation.id}${given}`].map(set);
    return {
      test,
      lead: outcome,
      special: test.when ? [`${outcome} when ${test.when}`] : [],
      wishes,
      last: wishes[1]!,
    };
  }
  const isVague = VAGUE.test(outcome);
  const [after = '', on = ''] = contextOf(test);
  const inputOf = (room?: number) => (settings && focus.args.length === 0 ? '' : inputIn(test, focus, room));
  const leadFor = (input: string) =>
    isVague && input.startsWith(' for ') ? `handles${input.slice(' for'.length)}` : outcome + input;
  const input = inputOf(isVague ? LONGEST_TITLE - 20 : undefined);
  const base = leadFor(input);
  const context = after || on;
  // A call without arguments says nothing until its receiver is described.
  const plain = [
    input || settings ? base + after : base + context,
    base,
    base + context,
    base + on + after,
    `${outcome} from ${callOf(test, focus)}${context}`,
  ];

  // The signs in a text set a test apart only from several others, and never the one that shows ordinary use.
  const [first, second] = peculiar.filter((own) => isRare(own) && (own.isStriking || !isUsual));
  const [striking] = peculiar.filter(({ isStriking }) => isStriking);
  const phrases = [first ?? striking, first?.isStriking ? second : undefined].flatMap((own) => own?.phrase ?? []);
  const peculiarly = phrases.map((_, at) => leadFor(` for ${phrases.slice(0, at + 1).join(' and ')}`));
  const brief = test.throws ? outcome.replace(/ (with )?'.*/, '') : isVague ? 'works' : outcome;
  const when = test.when ? [`${brief} when ${test.when}`] : [];
  const special = isVague || (first?.isStriking && !test.throws) ? [...peculiarly, ...when] : [...when, ...peculiarly];
  const before = test.sequence.slice(0, test.focus).filter(({ operation }) => operation.kind !== 'value');
  const history = before.length > 0 ? ` after ${before.map((own) => callOf(test, own, WHOLE_INPUT)).join(', ')}` : '';
  return {
    test,
    // An input that is only hinted at gives way to its details.
    lead: /[{…]|items?\b/.test(input) ? outcome : base + after,
    special: settings ? [] : special.flatMap((title) => [title + after, title, title + context]),
    wishes: plain.map(set),
    last: set(leadFor(inputOf(WHOLE_INPUT)) + history),
  };
}

function freeTitle(
  { lead, special, wishes, last }: Draft,
  contrast: readonly string[],
  taken: ReadonlySet<string>,
): string {
  const detailed = contrast.map((_, cut) => `${lead} when ${contrast.slice(0, contrast.length - cut).join(' and ')}`);
  const fitting = [...special, ...detailed, ...wishes].filter(
    (title) => title === wishes[0] || title.length <= LONGEST_TITLE,
  );
  const free = [...fitting, last].find((title) => !taken.has(title));
  if (free) return free;
  let count = 2;
  while (taken.has(`${wishes[0]}, case ${count}`)) count++;
  return `${wishes[0]}, case ${count}`;
}

function inputIn(test: TestCase, { operation, args, repeat }: Statement, room?: number): string {
  const times = repeat ? ` ${repeat} times over` : '';
  if (traitsOf(operation).does === 'write') return ` when set to ${describe(test, args[0], room)}`;
  const given = operation.kind === 'subclass' ? args.slice(1) : args;
  const list = argumentsOf(test, given, room);
  if (list) return ` for ${given.length === 1 ? list : `(${list})`}${times}`;
  return operation.kind === 'call' || operation.kind === 'construct' ? ` for no arguments${times}` : times;
}

/** What was last done to the receiver, and where it came from. */
function contextOf(test: TestCase): [after?: string, on?: string] {
  const { sequence, focus } = test;
  const { receiver } = sequence[focus]!;
  const before = sequence.slice(0, focus);
  const change = before.findLast(
    (statement) =>
      statement.operation.kind === 'assign' ||
      (receiver !== undefined && statement.receiver === receiver && statement.operation.kind !== 'get'),
  );
  const brief = (statement: Statement): string =>
    statement.operation.kind === 'construct' && statement.args.length === 0
      ? `a new ${callOf(test, statement).slice(0, -2)}`
      : callOf(test, statement);
  const source = receiver === undefined ? undefined : sequence[receiver];
  const preposition = source?.receiver !== undefined && !change ? 'after' : 'on';
  return [change && ` after ${brief(change)}`, source && ` ${preposition} ${brief(source)}`];
}
