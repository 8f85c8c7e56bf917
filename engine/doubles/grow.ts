import type { Execution } from '../execute/execution.js';
import type { SequenceRunner } from '../execute/sequence-runner.js';
import { type Double, memberName, placeId, placeName, replacing } from '../model/double.js';
import type { Place } from '../model/operation.js';
import { reindexed, withInputs } from '../model/reindex.js';
import type { Sequence } from '../model/sequence.js';
import { isNode, type Node, type Value } from '../model/value.js';
import { LiveSketches } from './live.js';
import { shapeOf } from './shape.js';
import { newSketch, type Sketch, sketchOf } from './sketch.js';

const ALLOWANCE = 30_000;

/**
 * Runs `sequence` with doubles that answer anything, and gives it back with a double for each boundary that it called,
 * and with the members and answers that the code asked of them. `opens` says whether an object among the arguments
 * is a collaborator, which may gain the methods that are called on it.
 */
export function grown(runner: SequenceRunner, sequence: Sequence, opens: (node: Node) => boolean, id: Value): Sequence {
  const { world } = runner;
  const sketches = new Map<Value, Sketch>();
  for (const { operation, args } of sequence) {
    const [name, role] =
      operation.kind === 'double' ? [memberName(operation.place), 'member' as const] : ['', 'input' as const];
    const mayWait = operation.kind !== 'double' || mayPromise(operation.place);
    for (const arg of args.filter(isNode)) {
      const sketch = sketchOf(arg, name, role, opens);
      if (sketch.form !== 'fixed') sketches.set(arg, { ...sketch, mayWait });
    }
  }

  let build: (value: Value) => unknown = (value) => value;
  const lives = new LiveSketches(world, (value) => build(value), id);
  const added = new Map<string, { place: Place; sketch: Sketch }>();
  world.outside.onUnanswered = (place, self, args) => {
    const key = placeId(place);
    if (!added.has(key))
      added.set(key, { place, sketch: newSketch(memberName(place), 'member', { mayWait: mayPromise(place) }) });
    return lives.call(added.get(key)!.sketch, self, args);
  };
  let execution: Execution;
  const { parse } = JSON;
  const restore = () => void Object.assign(JSON, { parse });
  JSON.parse = (text, reviver) => lives.parse(text) ?? parse(text, reviver);
  try {
    execution = runner.run(sequence, ALLOWANCE, {
      inspect: restore,
      substitute: (builder) => {
        build = (value) => builder.build(value);
        return (node) => (sketches.has(node) ? lives.of(sketches.get(node)!) : undefined);
      },
    });
  } finally {
    restore();
    world.outside.onUnanswered = undefined;
  }
  if (execution.ended === 'broken' || execution.ended === 'exhausted') return sequence;

  const doubles = [...added.values()].map(({ place, sketch }) => replacing(place, shapeOf(sketch, id) as Double));
  const rest = sequence.map((statement) => {
    const args = statement.args.map((arg) => (sketches.has(arg) ? shapeOf(sketches.get(arg)!, id) : arg));
    return withInputs(statement, statement.receiver, args);
  });
  // New doubles follow the old ones, so that all stand in the order of their first calls.
  const at = sequence.findIndex(({ operation }) => operation.kind !== 'double');
  const move = (index: number) => (index < at ? index : index + doubles.length);
  return rest.map((statement) => reindexed(statement, move)).toSpliced(at, 0, ...doubles);
}

function mayPromise(place: Place): boolean {
  const name = placeName(place);
  return place.in === 'module' && place.module.startsWith('node:')
    ? name.includes('promises')
    : !/sync$/i.test(name) || /async$/i.test(name);
}
