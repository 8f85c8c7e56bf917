// Preloaded into every process of a test runner, to give the instrumented subject its runtime.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { createProbes } from '../../../sandbox/probes/probes.js';
import { MOST_STEPS } from '../../../sandbox/probes/runtime.js';
import { RECORDING, type Recording, RUNTIME, type Trace } from './protocol.js';

const recording: Recording = JSON.parse(process.env[RECORDING] ?? '{ "targets": 0, "mutants": 0 }');
const { probes, runtime } = createProbes(recording);
Object.defineProperty(globalThis, RUNTIME, { value: runtime });
// Jest runs tests in a context of its own, with a copy of `process` that keeps its functions.
Object.assign(process, { [RUNTIME]: () => runtime });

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
  // Last of all, because older harnesses run their tests as the process exits.
  const { emit, exit, send } = process;
  process.emit = function (this: NodeJS.Process, ...args: unknown[]) {
    try {
      return Reflect.apply(emit, this, args);
    } finally {
      if (args[0] === 'exit') save();
    }
  } as typeof emit;
  // Called from a listener, as tape does, it ends the process before `emit` returns.
  process.exit = (...args) => {
    save();
    return Reflect.apply(exit, process, args) as never;
  };
  // A runner kills its workers once they have reported, so they never exit.
  if (send) {
    process.send = (...args: unknown[]) => {
      save();
      return Reflect.apply(send, process, args);
    };
  }
}
