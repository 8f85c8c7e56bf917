import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isFile, readText } from '../paths.js';

const SHELL = /^(sh|bash|dash|zsh|cmd\.exe)$/i;
/** One program with words after it: nothing that chains, redirects or substitutes. */
const SIMPLE_COMMAND = /^(?:[^;&|<>`$%\n\\'"]|\\[^'"\n;&|<>]|'[^'\n]*'|"[^"`$\\\n]*")*$/;
const WORD = /"([^"]*)"|'([^']*)'|(\S+)/g;

/** Whether a program is Node, which takes the containment with it, or esbuild or find working for a runner. */
export function isContainable(file: string, args: readonly string[], cwd: string | URL = '.'): boolean {
  const name = path.basename(file);
  if (SHELL.test(name)) {
    const command = commandIn(args);
    if (command === undefined || !SIMPLE_COMMAND.test(command)) return false;
    const [program, ...words] = [...command.matchAll(WORD)].map(
      ([, double, single, bare]) => (double ?? single ?? bare)!,
    );
    return program !== undefined && isContainable(program, words, cwd);
  }
  // `node --run` hands a script to a shell.
  if (file === process.execPath || /^node(\.exe)?$/i.test(name)) return !/^--run\b/.test(args[0] ?? '');
  if (/^esbuild(\.exe)?$/.test(name) && /^--service=/.test(args[0] ?? '')) return true;
  // Older versions of jest list files so. With these predicates it can do nothing else.
  if (file === 'find' && args.includes('-iname')) return args.every((word) => /^([^-]|-(type|iname|o)$)/.test(word));
  const script = path.resolve(cwd instanceof URL ? fileURLToPath(cwd) : (cwd ?? '.'), file);
  return name !== file && isFile(script) && /^#!.*[ /]node\b/.test(readText(script));
}

function commandIn(args: readonly string[]): string | undefined {
  if (args[0] === '-c') return args[1];
  return args.slice(0, 3).join(' ') === '/d /s /c' ? args[3]?.replace(/^"(.*)"$/, '$1') : undefined;
}
