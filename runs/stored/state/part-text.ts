import { decode, encode } from '../../../engine/model/codec.js';
import { counted } from '../../words.js';
import { canonical } from '../canonical.js';
import type { Part } from './parts.js';
import { STATE_FORMAT, type State } from './state.js';

export interface Reading {
  /** As much as could be read. */
  readonly content: Partial<State>;
  readonly damage?: string;
}

export function textOf(part: Part, state: State): string {
  const { header, records } = part.split(state);
  const first = encode({ fossickState: STATE_FORMAT, records: records.length, ...header });
  return `${[first, ...records.map(canonical)].join('\n')}\n`;
}

/** The format that a file claims to be in. It is found even where a later one is laid out otherwise. */
export function formatOf(text: string): number | undefined {
  const [, format] = /[{,]\s*"fossickState"\s*:\s*(\d+)/.exec(text) ?? [];
  return format === undefined ? undefined : Number(format);
}

export function readPart(part: Part, text: string): Reading {
  // A formatter may have spread a file with no records over several lines.
  const lines = decodeLine(text) === undefined ? text.split(/[\r\n]/).filter((line) => line.trim() !== '') : [text];
  const [header, ...records] = lines.map(decodeLine);
  let rejected = 0;
  let content: Partial<State>;
  try {
    content = part.join(header, records, () => rejected++);
  } catch {
    return { content: {}, damage: 'its first line cannot be read' };
  }
  const { fossickState, records: promised } = Object(header);
  if (fossickState !== STATE_FORMAT || typeof promised !== 'number')
    return { content, damage: 'its first line cannot be read' };
  const lost = Math.max(rejected, promised - records.length + rejected);
  return lost === 0 ? { content } : { content, damage: `${counted(lost, 'record')} cannot be read` };
}

function decodeLine(line: string): unknown {
  try {
    return decode(line);
  } catch {
    return undefined;
  }
}
