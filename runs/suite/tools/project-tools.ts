import path from 'node:path';
import { isTypeScript } from '../../../sandbox/compile/format.js';
import { readText } from '../../../sandbox/paths.js';
import type { Project } from '../../project/project.js';
import { tsconfigIncluding } from '../../project/tsconfig.js';
import type { Container } from '../../runners/container.js';
import { RUNNERS } from '../../runners/runners.js';
import { readIfPresent } from '../manifest.js';
import { biome } from './biome.js';
import { belowHeader, commented, editLines } from './comments.js';
import { eslint } from './eslint.js';
import { loosen } from './loosen.js';
import { prettier } from './prettier.js';
import type { Complaint, Tool } from './tool.js';

const LIMIT_MS = 120_000;
const UNCHECKED = '// @ts-nocheck';

/** The project's formatters and linters that its tests are held to, in the order in which they run. */
export function toolsOf({ home, tests }: Project): Tool[] {
  const sample = path.join(tests.folder, `name${tests.suffix}`);
  return [prettier, eslint, biome].filter((tool) => tool.isUsed(home, sample));
}

/** Makes our files look as the project's own tools want them, in the container's copy. */
export class ProjectTools {
  /** Why a tool could not be run. */
  readonly failures = new Set<string>();
  /** What the tools still refuse, by file. */
  readonly refusals = new Map<string, Complaint[]>();
  /** The lines outside any test at which the project's TypeScript finds an error, with the error's code. */
  readonly excused = new Map<string, string>();
  /** The titles of the tests that get the runner's looser matcher. */
  readonly loosened = new Set<string>();
  private readonly done = new Map<string, string>();

  constructor(
    private readonly project: Project,
    private readonly container: Container,
  ) {}

  /** The new texts, by name. A file that the tools would change even without our edits is left as it is. */
  async fix(texts: ReadonlyMap<string, string>, edited: ReadonlySet<string>): Promise<Map<string, string>> {
    const placeOf = (name: string) => path.join(this.project.tests.folder, name);
    const before = new Map([...edited].map((name) => [placeOf(name), readIfPresent(placeOf(name)) ?? '']));
    const tidied = await this.through(before);
    const isOurs = (file: string) => tidied.get(file) === before.get(file);
    const { looser } = RUNNERS[this.project.tests.framework];
    const files = new Map<string, string>();
    for (const [name, text] of texts)
      files.set(placeOf(name), looser ? await loosen(text, name, this.loosened, looser) : text);
    const fixed = await this.through(new Map([...files].filter(([file]) => isOurs(file))));
    return new Map([...files].map(([file, text]) => [path.basename(file), this.excusing(fixed.get(file) ?? text)]));
  }

  private async through(texts: ReadonlyMap<string, string>): Promise<Map<string, string>> {
    const { project, container, done } = this;
    const { copy } = container;
    const { home } = project;
    const files = [...texts.keys()].filter((file) => !done.has(file + texts.get(file)));
    const now = () => files.map((file) => readText(copy.of(file)));
    for (const file of files) {
      copy.write(file, RUNNERS[project.tests.framework].adapt?.(texts.get(file)!, home) ?? texts.get(file)!);
      this.refusals.delete(file);
      // Tests in JavaScript are not written to any types.
      if (!isTypeScript(file) && tsconfigIncluding(file, home)?.config.compilerOptions?.checkJs)
        editLines(copy, file, (lines) => (lines.includes(UNCHECKED) ? lines : belowHeader(lines, UNCHECKED)));
    }
    const apply = async (tool: Tool, onlyChecks = false) => {
      try {
        for (const complaint of await tool.fix({ container, home, files, limitMs: LIMIT_MS, onlyChecks })) {
          const message = `${tool.name} refuses it: ${complaint.message.split('\n')[0]}`;
          this.refusals.set(complaint.file, [...(this.refusals.get(complaint.file) ?? []), { ...complaint, message }]);
        }
      } catch (error) {
        this.failures.add(`${tool.name} could not be run on the tests: ${(error as Error).message}`);
      }
    };
    const tools = files.length > 0 ? toolsOf(project) : [];
    for (const tool of tools) {
      const given = now().join();
      await apply(tool);
      const fixed = now().join();
      if (tool !== eslint || !tools.includes(prettier) || fixed === given) continue;
      // A linter's fixes are not laid out, and laying them out may undo one.
      await apply(prettier);
      if (now().join() !== fixed) await apply(eslint, true);
    }
    for (const [at, text] of now().entries()) done.set(files[at]! + texts.get(files[at]!), text);
    return new Map([...texts].map(([file, text]) => [file, done.get(file + text)!]));
  }

  private excusing(text: string): string {
    const lines = text.split('\n').flatMap((line) => {
      const code = this.excused.get(line.trim());
      return code
        ? commented(line, `// @ts-expect-error -- ${code} with these options${line.endsWith('\r') ? '\r' : ''}`)
        : line;
    });
    return lines.join('\n');
  }
}
