import picomatch from 'picomatch';
import { type Manifest, recordOf, scriptOf } from '../package-json.js';

/** How `npm test` starts a runner. */
export interface Start {
  /** The word that names it, without its folder or extension. */
  readonly program: string;
  readonly args: readonly string[];
  /** The arguments that are globs outside quotes, which a POSIX shell expands before the runner sees them. */
  readonly unquoted: readonly string[];
  /** What the script sets for it, and the flags that it gives Node. */
  readonly env: Readonly<Record<string, string>>;
  readonly nodeFlags: readonly string[];
}

type Command = readonly string[];

const WORD = /\d?>+&?\s*\S+|(?:"[^"]*"|'[^']*'|[^\s&|;<>()])+|[&|;()]/g;
const VARIABLE = /^([A-Za-z_]\w*)=(.*)$/;
const MANAGER = /^(npm|yarn|pnpm|bun)$/;
const RUNS_SEVERAL = /^(npm-run-all2?|run-[sp]|concurrently)$/;
/** The word after one of these is its value, even if it is the name of a runner. */
const TAKES_NAME = /^(-R|-r|--(test-)?reporter|--require|--import|--filter|--framework)$/;

const unquote = (word: string): string => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2');
const programOf = (word: string): string => unquote(word).replace(/^.*[\\/]|\.[cm]?js$/g, '');

/** The simple commands of a line for the shell, with their quotes. */
function commandsIn(line: string): Command[] {
  const commands: string[][] = [[]];
  for (const word of line.match(WORD) ?? []) {
    if (/^[&|;()]$/.test(word)) commands.push([]);
    else if (!/^\d?>/.test(word)) commands.at(-1)!.push(word);
  }
  return commands.filter((words) => words.length > 0);
}

/** The commands that a script runs, with those of the scripts that it calls in their place. */
export function commandsOfScript(manifest: Manifest, name: string, callers: readonly string[] = []): Command[] {
  if (callers.includes(name)) return [];
  const names = Object.keys(recordOf(manifest.scripts));
  const follow = (other: string) => commandsOfScript(manifest, other, [...callers, name]);
  const named = (pattern: string): string[] => {
    const [, source] = /^\/(.+)\/$/.exec(pattern) ?? [];
    if (source) return names.filter((other) => new RegExp(source).test(other));
    const matches = picomatch(pattern.replace(/^(npm|yarn|pnpm):/, '').replaceAll(':', '/') || '/');
    return names.filter((other) => matches(other.replaceAll(':', '/')));
  };
  return commandsIn(scriptOf(manifest, name)).flatMap((command) => {
    const words = command.map(unquote);
    const at = words.findIndex((word, i) => MANAGER.test(word) || RUNS_SEVERAL.test(word) || words[i + 1] === '--run');
    if (at < 0) return [command];
    if (RUNS_SEVERAL.test(words[at]!)) return words.slice(at + 1).flatMap((word) => named(word).flatMap(follow));
    const called = words.findIndex((word, i) => i > at && !/^(-|run(-script)?$)/.test(word));
    const inner = called < 0 ? [] : named(words[called]!).flatMap(follow);
    if (inner.length === 0) return [command];
    const variables = command.slice(0, at).filter((word) => VARIABLE.test(word));
    const passed = command.slice(called + 1).filter((word) => word !== '--');
    return inner.map((own, i) => [...variables, ...own, ...(i === inner.length - 1 ? passed : [])]);
  });
}

/** How a script starts a program that `isProgram` knows by its name and its arguments. Undefined if it does not. */
export function startOf(
  manifest: Manifest,
  isProgram: (name: string, args: readonly string[]) => boolean,
  script = 'test',
): Start | undefined {
  const starts = commandsOfScript(manifest, script).flatMap((command): Start[] => {
    const words = command.map(unquote);
    const at = words.findIndex(
      (word, i) => !TAKES_NAME.test(words[i - 1] ?? '') && isProgram(programOf(word), words.slice(i + 1)),
    );
    if (at < 0) return [];
    const before = words.slice(0, at);
    const variables = before.map((word) => VARIABLE.exec(word)).flatMap((found) => (found ? [found.slice(1)] : []));
    const node = before.lastIndexOf('node');
    return [
      {
        program: programOf(words[at]!),
        args: words.slice(at + 1).filter((word) => !/^\$/.test(word)),
        unquoted: command.slice(at + 1).filter((word) => /^[^"'-][^"']*$/.test(word) && /[*?]/.test(word)),
        env: Object.fromEntries(variables.map(([name, value]) => [name, value!.replace(/\$\{?\w+\}?/g, '').trim()])),
        nodeFlags: node < 0 ? [] : before.slice(node + 1),
      },
    ];
  });
  // One that names its files one by one could never collect ours.
  return starts.find(({ args }) => args.some((word) => word.includes('*'))) ?? starts[0];
}
