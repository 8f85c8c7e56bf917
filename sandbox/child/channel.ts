import { Buffer } from 'node:buffer';
import { readSync, writeSync } from 'node:fs';
import process from 'node:process';
import { StringDecoder } from 'node:string_decoder';
import { FROM_PARENT, type Line, TO_PARENT } from '../protocol.js';

// Taken now, as the subject may share this realm and overwrite them.
const { parse, stringify } = JSON;
const { wait } = Atomics;
const toBytes = Buffer.from.bind(Buffer);
const decoder = new StringDecoder('utf8');
const toText = decoder.write.bind(decoder);
const { uptime } = process;

const NEWLINE = 10;
const inbox = Buffer.allocUnsafeSlow(2 ** 18);
const never = new Int32Array(new SharedArrayBuffer(4));

/** How much the parent has held up the present call. `now` stays set if a question was cut off halfway. */
export const waiting = { now: false, totalMs: 0 };

/** Blocks until the parent's next line. The parent never sends two without a word from us between them. */
export function receive<T>(): T {
  let text = '';
  for (;;) {
    const count = blocking(() => readSync(FROM_PARENT, inbox, 0, inbox.length, null));
    if (count === 0) leave();
    text += toText(inbox.subarray(0, count));
    if (inbox[count - 1] === NEWLINE) return parse(text);
  }
}

export function send(line: Line): void {
  const bytes = toBytes(`${line}\n`);
  for (let done = 0; done < bytes.length; ) done += blocking(() => writeSync(TO_PARENT, bytes, done));
}

export function ask<T>(word: 'module' | 'file', question: string): T {
  if (waiting.now) throw new RangeError('An earlier question to the parent was cut off');
  const start = uptime();
  waiting.now = true;
  send(`${word} ${stringify(question)}`);
  const answer = receive<T>();
  waiting.now = false;
  waiting.totalMs += (uptime() - start) * 1000;
  return answer;
}

function blocking(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      // No system call failed: the subject has used up the stack.
      if (syscall === undefined) throw error;
      if (code !== 'EAGAIN' && code !== 'EINTR') leave();
      wait(never, 0, 0, 1);
    }
  }
}

/** The parent is gone. */
function leave(): never {
  return process.exit(0);
}
