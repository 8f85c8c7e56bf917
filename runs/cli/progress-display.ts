import type { ProgressEvent } from '../progress.js';
import { visible } from '../visible.js';
import { counted, percent } from '../words.js';
import { terminalOf } from './terminal.js';

type Progress = Extract<ProgressEvent, { kind: 'progress' }>;

export interface ProgressDisplay {
  show(event: ProgressEvent): void;
  /** Clears the bar, to make room for the result. */
  close(): void;
}

const BAR_CELLS = 24;
const CLEAR_LINE = '\r\x1b[K';
const REDRAW_MILLISECONDS = 80;
/** CI services end a job that stays silent. */
const LONGEST_SILENCE = 60_000;

export function progressDisplay(stream: NodeJS.WriteStream): ProgressDisplay {
  return stream.isTTY && process.env.TERM !== 'dumb' ? liveBar(stream) : plainLines(stream);
}

function liveBar(stream: NodeJS.WriteStream): ProgressDisplay {
  let last: { event: Progress; at: number; line: string } | undefined;
  return {
    show(event) {
      if (event.kind === 'note') {
        stream.write(`${CLEAR_LINE}${visible(event.message)}\n${last?.line ?? ''}`);
      } else if (last?.event.phase !== event.phase || performance.now() - last.at >= REDRAW_MILLISECONDS) {
        last = { event, at: performance.now(), line: bar(event, stream) };
        stream.write(CLEAR_LINE + last.line);
      }
    },
    close() {
      if (last !== undefined) stream.write(CLEAR_LINE);
      last = undefined;
    },
  };
}

/** Never as wide as the terminal: a line that wraps cannot be drawn over. */
function bar(event: Progress, stream: NodeJS.WriteStream): string {
  const { paint, width } = terminalOf(stream);
  const cells = Math.min(BAR_CELLS, Math.floor(width / 4));
  const full = Math.round(spent(event) * cells);
  const words = ` ${status(event)}`.slice(0, width - cells - 1);
  return paint.cyan('█'.repeat(full)) + paint.dim('░'.repeat(cells - full)) + words;
}

function plainLines(stream: NodeJS.WriteStream): ProgressDisplay {
  let quarter = 0;
  let phase: Progress['phase'] | undefined;
  let printedAt = performance.now();
  return {
    show(event) {
      if (event.kind === 'note') {
        stream.write(`${visible(event.message)}\n`);
        return;
      }
      const now = Math.floor(spent(event) * 4);
      // No event comes while the tests are written, which can take half of the time.
      const startsWriting = event.phase === 'writing' && phase !== 'writing';
      ({ phase } = event);
      if (!startsWriting && now <= quarter && performance.now() - printedAt < LONGEST_SILENCE) {
        // The next package of a monorepo starts again from nothing.
        if (event.phase === 'loading') quarter = now;
        return;
      }
      quarter = now;
      printedAt = performance.now();
      stream.write(`${String(Math.floor(spent(event) * 100)).padStart(3)}% ${status(event)}\n`);
    },
    close() {},
  };
}

function spent({ fraction }: Progress): number {
  return Math.min(1, Math.max(0, fraction || 0));
}

function status({ phase, branches, sequences }: Progress): string {
  const figures = [
    ...(branches.total > 0 ? [`${percent(branches)} of branches`] : []),
    ...(sequences > 0 ? [counted(sequences, 'sequence')] : []),
  ];
  const doing = phase === 'writing' ? 'writing and checking the tests' : phase;
  return figures.length === 0 ? doing : `${doing}: ${figures.join(', ')}`;
}
