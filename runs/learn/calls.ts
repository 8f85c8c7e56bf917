import path from 'node:path';
import { groupBy } from '../../engine/group-by.js';
import type { RecordedCall } from '../../engine/model/recorded-call.js';
import { isNode, rewrite, type Value, walk } from '../../engine/model/value.js';
import { isFile, readText } from '../../sandbox/paths.js';
import { maskSecrets } from '../../sandbox/secrets/mask.js';
import { isSecret, passwordIn } from '../../sandbox/secrets/names.js';
import type { Subject } from '../../sandbox/subject.js';
import { evenSample } from '../search/even-sample.js';
import type { Recording } from './recording.js';

const MOST_CALLS = 5000;
const MOST_PIECES = 600;
/** The edits of the search leave a longer text alone. */
const LONGEST_PIECE = 300;
const LARGEST_FIXTURE = 100_000;
const MOST_TAKERS = 2;

/** The calls of all the recordings under one numbering, followed by calls on pieces of their fixtures and long texts. */
export function callsOf(recordings: readonly Recording[], subject: Subject): RecordedCall[] {
  const logs = recordings.flatMap(({ calls }) => calls).filter(({ length }) => length > 0);
  const lengths = logs.map(({ length }) => length).sort((a, b) => a - b);
  // Each process gets an even share, and what a short one leaves goes to the others.
  const share = lengths.reduce(
    ({ room, each }, length, i) => {
      const own = Math.floor(room / (lengths.length - i));
      return { room: room - Math.min(own, length), each: Math.max(each, own) };
    },
    { room: MOST_CALLS, each: 0 },
  ).each;
  const calls = logs.flatMap((log, i) => log.slice(0, share).map((call) => renumbered(call, logs.length, i)));
  const safe = calls.filter(({ args }) => !args.some(holdsSecret));
  const fixtures = [...new Set(recordings.flatMap(({ fixtures }) => fixtures))].sort();
  const texts = fixtures.flatMap((name) => fixtureText(subject, path.join(subject.root, name)));
  return [...safe, ...callsOnPieces(safe, texts)];
}

function renumbered(call: RecordedCall, logs: number, log: number): RecordedCall {
  const moved = (id: number) => id * logs + log;
  const move = (value: Value): Value =>
    isNode(value) && value.kind === 'ref' ? { kind: 'ref', index: moved(value.index) } : value;
  return {
    ...call,
    id: moved(call.id),
    receiver: call.receiver === undefined ? undefined : moved(call.receiver),
    args: call.args.map((arg) => rewrite(arg, move)),
  };
}

/** The files were masked before the tests read them. This catches what a test put together itself. */
function holdsSecret(arg: Value): boolean {
  let holds = false;
  walk(arg, (value) => {
    if (typeof value === 'string') holds ||= isSecret('', value) || passwordIn(value) !== undefined;
    else if (isNode(value) && value.kind === 'object')
      holds ||= value.entries.some(([key, item]) => typeof item === 'string' && isSecret(String(key), item));
  });
  return holds;
}

function fixtureText({ secrets }: Subject, file: string): string[] {
  if (!isFile(file) || secrets.isLocal(file) || file.endsWith('.json')) return [];
  const text = readText(file);
  return text.length > LARGEST_FIXTURE || text.includes('\0') ? [] : [maskSecrets(file, text)];
}

/** Passes each piece to the functions that the tests give the most text to. */
function callsOnPieces(calls: readonly RecordedCall[], fixtures: readonly string[]): RecordedCall[] {
  const textOf = ({ args: [first] }: RecordedCall) => (typeof first === 'string' ? first : '');
  const total = (own: readonly RecordedCall[]) => own.reduce((sum, call) => sum + textOf(call).length, 0);
  const takers = [...groupBy(calls.filter(textOf), ({ fn }) => fn).values()]
    .sort((a, b) => total(b) - total(a))
    .slice(0, MOST_TAKERS);
  const long = calls.map(textOf).filter(({ length }) => length > LONGEST_PIECE);
  const pieces = [...new Set([...fixtures, ...long].flatMap(piecesOf))].filter((piece) => !holdsSecret(piece));
  return takers.flatMap(([model]) =>
    evenSample(pieces, MOST_PIECES).map((piece) => ({ ...model!, id: -1, args: model!.args.with(0, piece) })),
  );
}

/** A short text whole, and a long one by its paragraphs. */
function piecesOf(text: string): string[] {
  const pieces = text.length > LONGEST_PIECE ? text.split(/(?:\r?\n){2,}/) : [text];
  return pieces.filter((piece) => piece.trim() !== '' && piece.length <= LONGEST_PIECE);
}
