// Preloaded into every process of a test runner, to give the instrumented subject its runtime.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { createProbes } from '../../../sandbox/probes/probes.js';
import { MOST_STEPS } from '../../../sandbox/probes/runtime.js';
import { beforeEnd } from './before-end.js';
import { RECORDING, type Recording, type Trace } from './protocol.js';
import { shareRuntime } from './share-runtime.js';

const recording: Recording = JSON.parse(process.env[RECORDING] ?? '{ "targets": 0, "mutants": 0 }');
const { probes, runtime } = createProbes(recording);
shareRuntime(runtime);

if (recording.mutant !== undefined) {
  probes.mutant = recording.mutant;
  probes.reset(recording.allowance ?? MOST_STEPS);
} else if (recording.folder !== undefined) {
  record(path.join(recording.folder, `${randomUUID()}.json`));
}

function record(file: string): void {
  const { stringify } = JSON;
  let earlierSteps = 0;
  let savedSteps = 0;
  // Only a mutant is held to an allowance: a suite may be as long as it likes.
  Object.assign(runtime, {
    exhaust() {
      earlierSteps += MOST_STEPS;
      Object.assign(runtime, { fuel: MOST_STEPS });
    },
  });
  const save = () => {
    const steps = earlierSteps + probes.steps;
    if (steps + probes.touchedCount === savedSteps) return;
    savedSteps = steps + probes.touchedCount;
    const trace: Trace = {
      covered: [...probes.touched.subarray(0, probes.touchedCount)],
      reached: [...probes.infected.subarray(0, probes.infectedCount)],
      steps,
    };
    writeFileSync(file, stringify(trace));
  };
  beforeEnd(save);
}
