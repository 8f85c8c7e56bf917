import { EXIT, type Output, type ScriptRun } from '../../engine/model/output.js';
import { Effect } from '../../engine/world.js';
import { atEnd, ledger, mark } from './ledger.js';

/** More than any test would assert. */
const MOST_TEXT = 100_000;

/** Keeps what is printed from now until the sequence ends. */
export function captureOutput(): Output {
  if (!ledger.output) {
    ledger.output = { stdout: '', stderr: '', exitCode: undefined };
    atEnd(() => Object.assign(ledger, { output: undefined, hasExited: false, script: undefined }));
  }
  return ledger.output;
}

export function beginScript(): ScriptRun {
  ledger.script = { output: captureOutput(), errors: [], isLoaded: false, hasExited: false };
  return ledger.script;
}

/** `text` is asked for only if it is kept. */
export function print(stream: 'stdout' | 'stderr', text: () => string): void {
  mark(Effect.prints);
  const { output } = ledger;
  if (output && !ledger.hasExited && output[stream].length < MOST_TEXT) output[stream] += text();
}

export function setExitCode(code: unknown): void {
  mark(Effect.prints);
  if (!ledger.hasExited) captureOutput().exitCode = code === undefined || code === null ? undefined : Number(code);
}

/** Stops the caller with an error. What runs after that would not have run, so it prints nothing. */
export function exit(code: unknown): never {
  setExitCode(code ?? captureOutput().exitCode ?? 0);
  ledger.hasExited = true;
  if (ledger.script) ledger.script.hasExited = true;
  throw Object.assign(new Error(`process.exit(${ledger.output!.exitCode})`), { code: EXIT });
}
