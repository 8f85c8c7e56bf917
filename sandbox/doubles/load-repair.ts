import { Effect } from '../../engine/world.js';
import type { Replacement } from '../module-protocol.js';
import type { LoadTrial } from '../modules/link/host.js';
import type { Imports } from './imports.js';
import { isStarter } from './starters.js';

/** A step from the package's own code into another's during a load: a call, or with no `member` an import. */
export interface LoadStep {
  readonly module: string;
  readonly member?: string;
  readonly constructs?: boolean;
  /** Whether something had been refused before it, and whether by its end. */
  readonly wasDenied: boolean;
  isDenied?: boolean;
  error?: unknown;
  result?: unknown;
}

const MOST_REPLACEMENTS = 6;
const OPENS = /connect|client|pool|open|init|start|create/i;
const CONNECTS = /(^|\.)(\$?connect|createConnections?)$/;
const WRITES = /createWriteStream|File$|FileTransport|destination/;

/** Replaces what stops a module from loading, one cause at a time. If it still does not load, nothing is replaced. */
export class LoadRepair {
  /** Set while a module is tried. */
  steps: LoadStep[] | undefined;

  constructor(
    private readonly imports: Imports,
    private readonly books: { readonly effects: number },
  ) {}

  /** Notes a step while a module is tried. */
  step<T>(step: Omit<LoadStep, 'wasDenied'>, action: () => T): T {
    if (!this.steps) return action();
    const noted: LoadStep = { ...step, wasDenied: (this.books.effects & Effect.denied) !== 0 };
    this.steps.push(noted);
    try {
      const result = action();
      noted.result = result;
      return result;
    } catch (error) {
      noted.error = error;
      throw error;
    } finally {
      noted.isDenied = (this.books.effects & Effect.denied) !== 0;
    }
  }

  /** Gives the trial that stands, and what was replaced for it. */
  repair<Trial extends LoadTrial>(load: () => Trial): { trial: Trial; added: Replacement[] } {
    const { imports } = this;
    const before = new Map(imports.replaced);
    const added: Replacement[] = [];
    let steps: LoadStep[] = [];
    const attempt = () => {
      this.steps = steps = [];
      const trial = load();
      this.steps = undefined;
      return trial;
    };
    let trial = attempt();
    const first = trial;
    while (added.length < MOST_REPLACEMENTS) {
      const cause = (trial.failure ? this.causeOf(trial, steps) : undefined) ?? this.connectionIn(steps);
      const mayBeUnseen = trial.failure === 'denied' || trial.failure === 'threw' || trial.failure === 'pending';
      if (!cause && (imports.viewsAll || !mayBeUnseen)) break;
      if (cause) imports.add(cause);
      if (cause) added.push(cause);
      else imports.viewsAll = true;
      trial.undo();
      trial = attempt();
    }
    // What came before the last cause may have been a wrong guess.
    for (const guess of trial.failure ? [] : added.slice(0, -1).filter(({ how }) => how === 'skipped')) {
      imports.remove(guess);
      trial.undo();
      trial = attempt();
      if (!trial.failure) added.splice(added.indexOf(guess), 1);
      else {
        imports.add(guess);
        trial.undo();
        trial = attempt();
      }
    }
    imports.viewsAll = false;
    if (!trial.failure || added.length === 0) return { trial, added };
    trial.undo();
    imports.replaced.clear();
    for (const replacement of before.values()) imports.add(replacement);
    return { trial: first, added: [] };
  }

  /** A connection can fail here before it is refused, as for want of its driver, and then end the process or be tried by a written test. */
  private connectionIn(steps: readonly LoadStep[]): Replacement | undefined {
    const { imports } = this;
    const step = steps.find(
      ({ module, member = '', result }) =>
        CONNECTS.test(member) && result instanceof Promise && imports.connects(module) && !imports.isKept(module),
    );
    return step && { module: step.module, how: 'skipped', member: step.member!, why: 'denied' };
  }

  private causeOf({ failure, error }: LoadTrial, all: readonly LoadStep[]): Replacement | undefined {
    const { imports } = this;
    if (failure === 'syntax' || failure === 'browser' || failure === 'endless') return undefined;
    const steps = all.filter(({ module, wasDenied }) => !wasDenied && !imports.isKept(module));
    const isDirect = (step: LoadStep) => {
      if (failure === 'denied') return step.isDenied;
      // A pure function that throws is telling the code of a mistake.
      const mayFail = step.member === undefined || step.constructs || imports.connects(step.module);
      return step.error !== undefined && step.error === error && mayFail;
    };
    const mayHaveStarted = ({ module, member, constructs, result }: LoadStep) =>
      member !== undefined &&
      imports.connects(module) &&
      (constructs || OPENS.test(member) || result instanceof Promise);
    const isLate = failure === 'pending' || (this.books.effects & Effect.connects) !== 0;
    // A log's stream opens its file only after the call that made it has returned.
    const mayOpenFile = ({ member }: LoadStep) => failure === 'denied' && member !== undefined && WRITES.test(member);
    // A client's starter calls others, so the first is the code's own call.
    const startsClient = ({ module, member = '' }: LoadStep) => isStarter(member) && imports.connects(module);
    const step =
      steps.findLast(isDirect) ??
      (isLate ? (steps.find(startsClient) ?? steps.findLast(mayHaveStarted)) : undefined) ??
      steps.findLast(mayOpenFile);
    if (!step) return undefined;
    const why = failure === 'native' || failure === 'denied' || failure === 'pending' ? failure : 'threw';
    return { module: step.module, how: step.member ? 'skipped' : 'absent', member: step.member ?? 'default', why };
  }
}
