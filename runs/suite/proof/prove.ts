import path from 'node:path';
import type { TestCase } from '../../../engine/model/test-case.js';
import { isInside, relativePath } from '../../../sandbox/paths.js';
import { InputError } from '../../input-error.js';
import type { Project } from '../../project/project.js';
import { Container } from '../../runners/container.js';
import { hasUnknownRunner } from '../../runners/detect.js';
import { RUNNERS } from '../../runners/runners.js';
import { withScratch } from '../../runners/scratch.js';
import { LOSABLE } from '../confirm/type-check.js';
import type { SurveyedFile } from '../survey.js';
import { ProjectTools } from '../tools/project-tools.js';
import type { SuiteChanges } from '../write/plan.js';
import type { Draft } from '../write.js';
import { watchCollection } from './collection.js';
import { needsRunner, proofMs } from './cost.js';
import { judge, type RoundContext } from './round.js';

const MOST_ROUNDS = 4;
/** However late it is, the runner gets this long. A suite that may fail is worse than an overrun. */
const LEAST_ROUND_MS = 90_000;

type Drafting = (plan: SuiteChanges) => Promise<Draft>;

/** Has the project's own tools format, lint, type-check and run the files of one run before they are written. */
export class Proof {
  /** Whether the runner has passed all that is written. Undefined if there was nothing for it to do. */
  confirmed: boolean | undefined;
  /** What the user has to know, each with its cause. */
  readonly problems: string[] = [];
  /** The one cause for which each test was left out. */
  readonly dropped = new Map<TestCase, string>();

  /** `end` is a `performance.now()`, after which a further round starts only to save much. */
  constructor(
    private readonly project: Project,
    private readonly end: number,
  ) {}

  /** The test, unless it was left out. */
  readonly outcomeOf = (test: TestCase | undefined): TestCase | undefined =>
    test && !this.dropped.has(test) ? test : undefined;

  /** Drafts the plan again, without what fails, until all passes. */
  readonly review = async (plan: SuiteChanges, draft: Drafting): Promise<Draft> => {
    const { project } = this;
    const { home, runner, tests, env } = project;
    const first = await draft(plan);
    if (![...first.texts.values()].some(Boolean)) return first;
    if (runner.framework === 'node' && hasUnknownRunner(home))
      this.problems.push(
        `\`npm test\` starts a runner that fossick does not know. Run these tests with \`${tests.command}\`.`,
      );
    else if (runner.framework !== 'node' && !needsRunner(project))
      this.unconfirmed(`${runner.framework} is not installed. Install the dependencies.`);
    if (proofMs(project) === 0) return first;
    return withScratch(async (scratch) => {
      const folders = [runner.home, home, ...(isInside(home, tests.folder) ? [] : [tests.folder])];
      let container: Container;
      try {
        container = new Container(folders, scratch, { env });
      } catch (error) {
        if (!(error instanceof InputError || 'syscall' in Object(error))) throw error;
        this.unconfirmed((error as Error).message);
        return first;
      }
      return this.rounds(container, plan, draft);
    });
  };

  private async rounds(container: Container, plan: SuiteChanges, draft: Drafting): Promise<Draft> {
    const { project } = this;
    const tools = new ProjectTools(project, container);
    const placeOf = (name: string) => path.join(project.tests.folder, name);
    const collection = await watchCollection(project, container);
    const passed = new Set<string | undefined>();
    let collected: Promise<string[]> | undefined;
    let isOver = false;
    for (let count = 1; ; count++) {
      const current = await draft({
        ...plan,
        add: plan.add.flatMap((test) => this.outcomeOf(test) ?? []),
        replace: new Map([...plan.replace].map(([test, successor]) => [test, this.outcomeOf(successor)])),
        fix: (texts, edited) => tools.fix(texts, edited),
      });
      const isOpen = ({ record, text }: SurveyedFile) => current.texts.get(record.file) && !passed.has(text);
      const open: SurveyedFile[] = isOver ? [] : current.written.surveyed.filter(isOpen);
      if (open.length === 0) {
        const refused = [...tools.refusals.values()]
          .flat()
          .filter(({ file }) => current.texts.has(path.basename(file)));
        const notes = refused.map(({ file, message }) => `${relativePath(project.root, file)}: ${message}`);
        this.problems.push(...((await collected) ?? []), ...tools.failures, ...notes.slice(0, 3));
        if (needsRunner(project)) this.confirmed ??= true;
        return current;
      }
      for (const [name, text] of current.texts) if (text !== undefined) container.copy.write(placeOf(name), text);
      collected ??= collection(open.map(({ record }) => placeOf(record.file)));
      const deadline = Math.max(this.end, performance.now() + LEAST_ROUND_MS);
      const context: RoundContext = { project, container, tools, deadline };
      const [{ faults, failed, unrun, unconfirmed }] = await Promise.all([judge(context, open), collected]);
      if (unconfirmed) this.unconfirmed(unconfirmed);
      const [strict] = RUNNERS[project.tests.framework].looser ?? [];
      // What one more round would settle is worth being late for, once.
      const isLoose = (cause: string) => strict !== undefined && cause.includes(strict);
      const isWorthMore =
        count === 1 && (unrun || [...faults.values()].filter(isLoose).length > LOSABLE * plan.add.length);
      isOver = unconfirmed !== undefined || count === MOST_ROUNDS || (performance.now() > this.end && !isWorthMore);
      for (const file of open) if (!failed.has(file)) passed.add(file.text);
      if (isOver && !unconfirmed && unrun)
        this.unconfirmed('the time was up before its type errors had been dealt with. Give a larger --budget.');
      const isNew = new Set([...plan.add, ...plan.replace.values()]);
      for (const { test, title } of open.flatMap(({ present }) => [...present.keys()])) {
        const cause = isNew.has(test) ? faults.get(test) : undefined;
        if (!cause) continue;
        if (!isOver && isLoose(cause) && !tools.loosened.has(title)) tools.loosened.add(title);
        else this.dropped.set(test, cause);
      }
    }
  }

  private unconfirmed(why: string): void {
    this.confirmed = false;
    this.problems.push(`The suite is unconfirmed: ${why}`);
  }
}
