import type { Execution } from '../execute/execution.js';
import type { Verdict } from '../execute/verdict.js';
import { Effect } from '../world.js';

export const FOREIGN = "it only passes on what is another package's or Node's";

/** Why a run could not become a test of normal use, for a person. */
export function obstacleOf(execution: Execution, verdict: Verdict): string {
  const { effects, ended } = execution;
  if (effects & Effect.denied)
    return `it makes a call that the sandbox refuses${execution.refusal ? `: ${execution.refusal}` : ''}`;
  if (ended === 'exhausted') return 'it runs for too long on the inputs that were tried';
  if (ended === 'unsettled') return 'it never answers: its promise or callback stays pending';
  if (ended === 'broken') return 'its inputs could not be built; add them to `factories` in the config';
  if (effects & Effect.leaks) return "it changes the process's state or writes to its output";
  if (effects & Effect.pollutes) return 'it changes a built-in prototype';
  if (execution.uncaught) return 'it throws or rejects later, where nothing can catch it';
  if (verdict === 'unsafe') return 'it leaves timers or other work running';
  return ended === 'threw'
    ? `it threw on every input that was tried, such as: ${messageOf(execution.error)}`
    : 'each call shows a finding';
}

export function messageOf(error: unknown): string {
  try {
    const text = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
    // The JavaScript engine quotes the code that failed, probes and all.
    const line = text.split('\n', 1)[0]!.replace(/\(+(?:_\$|__fossick).*\)|_\$\w+/, '\u2026');
    return line.slice(0, 160);
  } catch {
    return 'a value that cannot be shown';
  }
}
