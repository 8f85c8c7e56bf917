import type { Output } from '../model/output.js';
import type { Sequence } from '../model/sequence.js';
import { isNode, type Value } from '../model/value.js';
import type { Instance, World } from '../world.js';
import { passTime, UNSETTLED } from './waiting.js';

/** Whether these are the arguments and the input of a command: strings and files, then a string. */
export function isCommandLine([words, input]: readonly Value[], sequence: Sequence): boolean {
  const isWord = (word: Value): boolean => {
    if (!isNode(word)) return typeof word === 'string' && !word.includes('\0');
    const named = word.kind === 'ref' ? sequence[word.index] : undefined;
    return named?.operation.kind === 'value' ? isWord(named.args[0]) : word.kind === 'file';
  };
  return isNode(words) && words.kind === 'array' && words.items.every(isWord) && typeof input === 'string';
}

/** Runs a script until it exits or has nothing left to do. It throws what the script left uncaught. */
export function runCommand(world: World, instance: Instance, module: string, args: unknown[], ticks: number[]): Output {
  const run = instance.runScript(module, args[0] as string[], args[1] as string);
  passTime(world, ticks, () => run.hasExited || run.errors.length > 0);
  if (run.errors.length > 0) throw run.errors[0];
  if (!run.isLoaded && !run.hasExited) throw UNSETTLED;
  const { stdout, stderr, exitCode = 0 } = run.output;
  return { exitCode, stdout, stderr };
}
