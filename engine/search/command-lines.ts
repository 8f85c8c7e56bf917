import type { Execution } from '../execute/execution.js';
import { isPlainObject } from '../execute/exports.js';
import { Draft } from '../inputs/draft.js';
import type { Output } from '../model/output.js';
import { withInputs } from '../model/reindex.js';
import type { Sequence } from '../model/sequence.js';
import { childrenOf, type Value } from '../model/value.js';
import type { Slot } from '../slots/slot.js';
import type { ComparisonHint } from '../world.js';
import type { Search } from './search.js';

/** A flag, and the placeholder after it if it takes a value: `--out <file>`, `--level=N`. */
const FLAG = /(?<![\w-])(--[a-z][a-z\d-]+)(=| [<[](?!options|default|boolean)| [A-Z]{2})?/g;
const COMMAND_LIST = /^\s*(?:sub)?commands:?\s*\n((?:[ \t]+\S.*\n?)+)/im;
const MOST_VARIANTS = 6;
const MOST_WORDS = 12;

interface Vocabulary {
  /** Whether each takes a value, where that is known. */
  readonly flags: Map<string, boolean | undefined>;
  readonly commands: Set<string>;
}

/** Learns the flags and subcommands of a script as a person would, from what it prints, and from what it looks up. */
export class CommandLines {
  private readonly known = new Map<string, Vocabulary>();

  constructor(private readonly search: Search) {}

  /** Whether the command that has just run has printed a flag that was not known. */
  hasTaught({ sequence, results, at }: Execution): boolean {
    const { stdout = '', stderr = '' } = (results[at] ?? {}) as Partial<Output>;
    const flags = this.known.get(sequence[at]!.operation.id)?.flags;
    return flags !== undefined && [...(stdout + stderr).matchAll(FLAG)].some(([, flag]) => !flags.has(flag!));
  }

  /** Forms of the command that has just run with one more thing said. */
  variantsOf({ sequence, results, at }: Execution, hints: readonly ComparisonHint[]): Sequence[] {
    const statement = sequence[at]!;
    const { operation, args } = statement;
    const { random, catalog, calls } = this.search;
    const method = operation.kind === 'command' ? catalog.pool.get(operation.id) : undefined;
    if (!method) return [];
    const word = method.signature.slots[0]!.choiceOf('array')!.item(0);
    const words = childrenOf(args[0]);
    const saying = (items: readonly Value[]) =>
      sequence.with(at, withInputs(statement, undefined, args.with(0, { kind: 'array', items })));

    const isFirst = !this.known.has(operation.id);
    const vocabulary = this.known.get(operation.id) ?? { flags: new Map(), commands: new Set<string>() };
    this.known.set(operation.id, vocabulary);
    const { stdout = '', stderr = '' } = (results[at] ?? {}) as Partial<Output>;
    const complained = stderr.length < 200 ? [...stderr.matchAll(FLAG)].map(([, flag]) => flag!) : [];
    const fresh = learn(vocabulary, `${stdout}\n${stderr}`, operation.id, word);
    const missed = hints.flatMap((hint) =>
      hint.kind === 'miss' && !hint.called && isPlainObject(hint.holder) ? flagFor(hint.key) : [],
    );
    if (isFirst) return [saying(['--help']), saying([])];

    calls.turnTo(method);
    const value = () => calls.values.any(word, new Draft());
    const flags = [...complained, ...random.shuffled(missed), ...random.shuffled([...vocabulary.flags.keys()])];
    const added = [...new Set(flags)]
      .filter((flag) => !words.includes(flag))
      .slice(0, words.length < MOST_WORDS ? MOST_VARIANTS : 0)
      .map((flag) => [...words, flag, ...((vocabulary.flags.get(flag) ?? random.chance(0.4)) ? [value()] : [])]);
    const before = words.filter(
      (other) => vocabulary.commands.has(other as string) && !fresh.includes(other as string),
    );
    const commands = fresh.flatMap((name) => [[], ['--help'], [value()]].map((rest) => [...before, name, ...rest]));
    return [...commands, ...added].map(saying);
  }
}

/** Returns the subcommands that are new. */
function learn({ flags, commands }: Vocabulary, text: string, program: string, word: Slot): string[] {
  for (const [, flag, placeholder] of text.matchAll(FLAG)) {
    if (!flags.has(flag!) && flag !== '--help' && flag !== '--version') word.showExample(flag);
    flags.set(flag!, placeholder ? true : flags.get(flag!));
  }
  const lines = COMMAND_LIST.exec(text)?.[1]?.split('\n') ?? [];
  const names = lines.flatMap((line) => line.match(/(?<=^|\s)[a-z][\w:-]*/g)?.find((name) => name !== program) ?? []);
  const fresh = [...new Set(names)].filter((name) => !commands.has(name));
  for (const name of fresh) {
    commands.add(name);
    word.showExample(name);
  }
  return fresh;
}

/** The flag that parsers store under `key`. */
function flagFor(key: unknown): string[] {
  if (typeof key !== 'string' || !/^[a-z][a-zA-Z-]*$/.test(key)) return [];
  return [key.length === 1 ? `-${key}` : `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`];
}
