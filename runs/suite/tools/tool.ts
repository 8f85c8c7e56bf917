import { workspaceRoot } from '../../../sandbox/paths.js';
import { dependsOn, readManifest, recordOf } from '../../package-json.js';
import type { Container } from '../../runners/container.js';
import { installedFolder } from '../../runners/installed.js';
import { type Start, startOf } from '../../runners/test-script.js';

/** What a tool or a runner says is wrong with a file, which is named by the user's absolute path. */
export interface Complaint {
  readonly file: string;
  /** Counted from 1. */
  readonly line?: number | undefined;
  readonly message: string;
}

export interface ToolRun {
  /** A linter is to fix nothing, and only turn off the rules that are broken. */
  readonly onlyChecks?: boolean;
  readonly container: Container;
  readonly home: string;
  /** The user's absolute paths. */
  readonly files: readonly string[];
  readonly limitMs: number;
}

/** A formatter or a linter that the project has installed. */
export interface Tool {
  readonly name: string;
  /** About how long it takes. */
  readonly ms: number;
  /** Whether the project holds `file` to it. */
  isUsed(home: string, file: string): boolean;
  /** Changes the files in the copy until it accepts them, and gives what it still refuses. Throws if it cannot run. */
  fix(run: ToolRun): Promise<Complaint[]>;
}

const manifestsOf = (home: string) => [...new Set([home, workspaceRoot(home) ?? home])].map(readManifest);

/** Whether the package or its monorepo has a tool that it asks for, or that a script starts and a preset brings. */
export const hasInstalled = (name: string, home: string): boolean =>
  (manifestsOf(home).some((manifest) => dependsOn(manifest, name)) || startsOf(name, home).length > 0) &&
  installedFolder(name, home) !== undefined;

/** Each way in which the package's scripts start a program. */
export function startsOf(program: string, home: string): Start[] {
  const manifest = readManifest(home);
  const scripts = Object.keys(recordOf(manifest.scripts));
  return scripts.flatMap((script) => startOf(manifest, (name) => name === program, script) ?? []);
}
