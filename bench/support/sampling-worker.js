// A job that searches as usual, and keeps an even sample of the sequences that it runs.
import { Random } from '../../dist/modules/engine/random.js';
import { createWorker as createUsualWorker } from '../../dist/modules/engine/worker/worker.js';

const SAMPLE = 2000;

export function createWorker(world) {
  const random = new Random(1);
  const sample = [];
  const { begin, end } = world;
  let current;
  let seen = 0;
  const watched = Object.create(world, {
    begin: {
      value(sequence) {
        current = sequence;
        begin.call(world, sequence);
      },
    },
    end: {
      value() {
        // With no probes to stop it, a sequence that ran out of steps might never end.
        const place = world.probes.exhausted ? SAMPLE : seen++ < SAMPLE ? sample.length : random.below(seen);
        if (place < SAMPLE) sample[place] = current;
        return end.call(world);
      },
    },
  });
  return { ...createUsualWorker(watched), sample: () => sample };
}
