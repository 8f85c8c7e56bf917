import { readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { isDirective } from '../../engine/syntax/source.js';
import { builtFile } from '../../sandbox/built.js';
import { isTypeScript } from '../../sandbox/compile/format.js';
import type { Format } from '../../sandbox/compile/parse.js';
import { instrument } from '../../sandbox/instrument/instrument.js';
import { isInside } from '../../sandbox/paths.js';
import type { Subject } from '../../sandbox/subject.js';
import { needsCompiler } from '../project/entries/entry.js';
import { packageAbove } from '../project/target.js';
import { runnerFor } from '../runners/choose.js';
import { Container, type ContainerOptions } from '../runners/container.js';
import type { Copy } from '../runners/copy.js';
import type { FileResult } from '../runners/file-result.js';
import { runFile, type TestFile } from '../runners/run-file.js';
import { type Framework, RUNNERS } from '../runners/runners.js';
import { RECORDING, type Recording, RUNTIME } from './child/protocol.js';

export interface SuiteCopyOptions extends ContainerOptions {
  /** The config's variables with their secrets, which only a suite that may use services gets. */
  readonly env?: ContainerOptions['env'];
  readonly framework?: Framework | undefined;
}

/** A copy of a package and its suite, in which the subject can be swapped for another version of itself. */
export class SuiteCopy {
  readonly files: readonly TestFile[];
  readonly copy: Copy;
  readonly container: Container;

  constructor(
    readonly subject: Subject,
    paths: readonly string[],
    scratch: string,
    options: SuiteCopyOptions,
  ) {
    this.files = paths.map((file) => {
      const home =
        packageAbove(path.dirname(file)) ?? (isInside(subject.root, file) ? subject.root : path.dirname(file));
      return { path: file, home, runner: runnerFor(file, home, options.framework) };
    });
    const folders = [subject.root, ...this.files.flatMap((file) => [file.home, path.dirname(file.path)])];
    const env = { ...subject.env, ...(options.allowServices && options.env) };
    this.container = new Container(folders, scratch, { ...options, env });
    this.copy = this.container.copy;
  }

  /** Puts the mutation build in the place of the subject's files. `finish` has the last word on each. */
  instrument(files = this.subject.unmasked.files(), finish = (code: string, _format: Format) => code): void {
    const { root } = this.subject;
    const builds = instrument(files);
    const runtime = this.files.some(({ runner }) => runner !== 'script' && RUNNERS[runner].dialect.copiesProcess)
      ? `;var ${RUNTIME}=process.${RUNTIME}();`
      : '';
    for (const { path: name, program, format } of files) {
      const code = finish(builds.code(name, 'mutation'), format);
      const at = program.body.findLast(isDirective)?.end ?? 0;
      const unchecked = isTypeScript(name) ? '// @ts-nocheck\n' : '';
      this.copy.write(path.join(root, name), unchecked + code.slice(0, at) + runtime + code.slice(at));
    }
  }

  /** Puts the code of another version of the package in the place of this one's. The suite stays. */
  async swapFor(version: string): Promise<void> {
    const { root } = this.subject;
    const files = this.subject.unmasked.files();
    for (const file of files) this.copy.write(path.join(root, file.path), file.text);
    const suite = new Set(this.files.map((file) => file.path));
    const testFolders = [...suite]
      .map((file) => path.dirname(file))
      .filter((folder) => !files.some((file) => isInside(folder, path.join(root, file.path))));
    const cwd = realpathSync.native(version);
    const ignore = ['**/node_modules/**', '**/package.json'];
    for (const name of await glob('**/*.{js,cjs,mjs,jsx,ts,cts,mts,tsx,json}', { cwd, ignore })) {
      const file = path.join(root, name);
      if (suite.has(file) || testFolders.some((folder) => isInside(folder, file))) continue;
      this.copy.write(file, readFileSync(path.join(cwd, name)));
    }
  }

  /** Runs one test file with its own runner. The instrumented subject needs a `recording`. */
  run(file: TestFile, limitMs: number, recording?: Recording): Promise<FileResult> {
    return runFile(this.container, file, {
      limitMs,
      needsCompiler: this.needsCompiler,
      ...(recording && {
        preloads: [builtFile('child/recorder.cjs')],
        env: { [RECORDING]: JSON.stringify(recording) },
      }),
    });
  }

  get needsCompiler(): boolean {
    const { root, entries } = this.subject;
    return entries.some(({ module }) => needsCompiler(path.join(root, module)));
  }
}
