import process from 'node:process';
import type { Call, Failure, Line, Setup } from '../protocol.js';
import { openRealm } from '../realms/realm.js';
import type { Session } from '../world/session.js';
import { ask, receive, send, waiting } from './channel.js';
import { tuneCompiler } from './compiler.js';
import { finishesWithin } from './time-limit.js';

/**
 * A `vm` timeout cannot be paused while the parent compiles. So until the subject has loaded, the parent's own
 * deadline holds alone, and this much more ends a child whose parent has died.
 */
const LOAD_PATIENCE_MS = 60_000;
const RECOVERY_MS = 500;
const { stringify } = JSON;

function serve(session: Session, { task, input, limitMs, care }: Call): void {
  waiting.totalMs = 0;
  let ending: Line | undefined;
  const finished = finishesWithin(limitMs + (session.hasLoaded() ? 0 : LOAD_PATIENCE_MS), () => {
    ending = session.run(task, input, care);
  });
  if (finished && !waiting.now) send(ending!);
  else if (finished) fail('crash', 'The code under test used up the stack while it read a module or a file.');
  else if (waiting.now || waiting.totalMs > limitMs / 2) fail('timeout', 'A module or a file was slow to come.');
  else if (finishesWithin(RECOVERY_MS, () => (ending = session.recover()))) send(ending!);
  else fail('timeout', 'The code under test went on running after it was stopped.');
}

function fail(cause: Failure['cause'], detail: string): void {
  send(`failure ${stringify({ cause, sound: false, detail } satisfies Failure)}`);
}

tuneCompiler();
// Ctrl-C reaches the whole process group, and the parent still needs us to finish what has been found.
process.on('SIGINT', () => {});

// This never returns to the event loop: real timers and I/O stay still, and a timeout that strikes inside a tick
// leaves Node's stack of asynchronous contexts in a state that the loop would abort on.
try {
  const session = openRealm(receive<Setup>, { ask, send });
  send('ready ');
  for (;;) serve(session, receive<Call>());
} catch (error) {
  send(`fault ${stringify(String((error as Error | undefined)?.stack ?? error))}`);
  process.exit(1);
}
