import type { Execution } from '../execute/execution.js';
import { LONG_ALLOWANCE, type SequenceRunner } from '../execute/sequence-runner.js';
import { verdictOf } from '../execute/verdict.js';
import type { Sequence } from '../model/sequence.js';
import type { Probes } from '../world.js';
import type { Archive } from './archive.js';

/** A sequence may take this many times the steps of a usual one. If it then has news, it gets the long allowance. */
const LATITUDE = 30;
const LEAST_ALLOWANCE = 1500;
/** Beside other operations, scripts get this share of the effort. One run can take as long as a thousand calls. */
const SCRIPTS = { share: 0.25, start: 300_000 };

/** Runs the sequences of a search, each with as many steps as it is worth. */
export class Allowances {
  /** A running estimate of the median steps of a short sequence. */
  usualSteps = 50;
  private retrying = 0;
  private scripting = 0;

  constructor(
    private readonly runner: SequenceRunner,
    private readonly archive: Archive,
    private readonly probes: Probes,
    private readonly counts: { readonly effort: number },
  ) {}

  /** Whether it runs a script, and scripts have had their share for now. */
  isOverShare(sequence: Sequence): boolean {
    return this.scripting > SCRIPTS.start + SCRIPTS.share * this.counts.effort && runsScript(sequence);
  }

  /** Runs `sequence` so that anything new that it covers can be believed. */
  run(sequence: Sequence, mayBeLong = false): Execution {
    const { runner, archive, probes } = this;
    const usual = Math.max(LEAST_ALLOWANCE, Math.min(LONG_ALLOWANCE, LATITUDE * this.usualSteps));
    let execution = runner.run(sequence, mayBeLong ? LONG_ALLOWANCE : usual);
    if (runsScript(sequence)) this.scripting += execution.steps;
    else if (sequence.length <= 3) this.usualSteps *= execution.steps > this.usualSteps ? 1.01 : 0.99;
    if (execution.ended === 'exhausted') {
      if (!probes.exhausted || this.retrying > 0.08 * this.counts.effort + LONG_ALLOWANCE || !archive.hasNews())
        return execution;
      execution = runner.run(sequence, LONG_ALLOWANCE);
      this.retrying += execution.steps;
    }
    // What is new may be owed to module state that an earlier sequence left, and that nothing was watching yet.
    const isFirst = archive.hasNews() && verdictOf(execution, probes) === 'sound';
    return isFirst && runner.tidy() ? runner.run(sequence, LONG_ALLOWANCE) : execution;
  }
}

const runsScript = (sequence: Sequence): boolean => sequence.at(-1)!.operation.kind === 'command';
