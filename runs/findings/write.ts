import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { observedBy, printFindingFile } from '../../engine/findings/print.js';
import type { Finding } from '../../engine/model/finding.js';
import { printCalls } from '../../engine/print/plain.js';
import { needsIsolation } from '../../engine/print/suite/style.js';
import { printSupportFile } from '../../sandbox/support-file.js';
import { InputError } from '../input-error.js';
import type { Project } from '../project/project.js';
import type { ReportedFinding } from '../report/report.js';
import { unwritable } from '../report/report-folder.js';
import { replaceFile } from '../stored/files.js';
import { readIfPresent } from '../suite/manifest.js';
import { styleOf, supportFileOf, worldOf } from '../suite/style.js';
import { DEFAULT_FORMAT, formatCode } from '../suite/write/format.js';
import { counted } from '../words.js';
import type { Confirmable } from './confirm.js';
import { idOf } from './id.js';
import { printStore, storeOf } from './store.js';

/** How each file that we write there begins. No other file is ever replaced or deleted. */
const MARK = 'Found by fossick';

/** Makes `findings/` in the report folder hold these findings, and none of our older ones. */
export async function writeFindings(
  prepared: Confirmable,
  findings: readonly Finding[],
  reportDir: string,
): Promise<ReportedFinding[]> {
  const folder = path.join(reportDir, 'findings');
  const project = forPlainNode(prepared.project, folder);
  const reported = findings.map((finding) => reportedOf(finding, prepared));
  const files = new Map<string, string>();
  for (const [i, finding] of findings.entries()) {
    files.set(path.basename(reported[i]!.file), await printTest(finding, reported[i]!, project));
    if (needsIsolation([finding], styleOf(project, [finding])) && !files.has(supportFileOf(project))) {
      const code = `// ${MARK}: the world of these tests.\n${printSupportFile(worldOf(project))}`;
      files.set(supportFileOf(project), await formatCode(code, supportFileOf(project), DEFAULT_FORMAT));
    }
  }
  await replaceFiles(folder, files, printStore(findings), storeOf(reportDir)).catch((error: Error) => {
    throw error instanceof InputError ? error : unwritable(reportDir, error);
  });
  return reported;
}

/** Those of `findings` whose tests can be written. One that cannot must not cost the run. */
export async function printable(
  prepared: Confirmable,
  findings: readonly Finding[],
  reportDir: string,
): Promise<Finding[]> {
  const project = forPlainNode(prepared.project, path.join(reportDir, 'findings'));
  const tests = await Promise.allSettled(
    findings.map(async (one) => printTest(one, reportedOf(one, prepared), project)),
  );
  return findings.filter((_, i) => tests[i]!.status === 'fulfilled');
}

function printTest(finding: Finding, reported: ReportedFinding, project: Project): Promise<string> {
  const { id, kind, expected, actual, source, file } = reported;
  const comments = [
    `${MARK}: ${kind} [${id}]. This test fails until that is fixed.`,
    `Expected: ${expected}`,
    `Actual:   ${actual}`,
    ...(source ? [`At:       ${source.file}:${source.line}`] : []),
  ];
  return formatCode(
    printFindingFile(finding, comments, styleOf(project, [finding])),
    path.basename(file),
    DEFAULT_FORMAT,
  );
}

/** A finding as the report shows it. */
export function reportedOf(finding: Finding, { project, subject }: Confirmable): ReportedFinding {
  const { kind, operation, confidence, expected, actual, held, sequence, steps, source } = finding;
  const id = idOf(finding);
  const lines = subject.files.find((file) => file.path === source?.file)?.text.split(/\r\n?|\n/);
  const text = source && lines?.[source.line - 1]?.trim().slice(0, 200);
  const [root] = observedBy(finding).filter((at) => at === sequence.length - 1);
  return {
    id,
    kind,
    operation,
    file: `findings/${id}${suffixOf(project)}`,
    confidence,
    calls: printCalls(sequence, steps, root === undefined ? undefined : { root, path: [] }),
    expected: held ? `${expected} (held for ${counted(held, 'other input')})` : expected,
    actual,
    ...(source && text !== undefined && { source: { ...source, text } }),
  };
}

function suffixOf({ entries }: Project): string {
  return entries.some(({ format }) => format === 'module') ? '.test.mjs' : '.test.cjs';
}

/** The project's own runner passes over the report folder, so these tests need none. */
function forPlainNode(project: Project, folder: string): Project {
  const suffix = suffixOf(project);
  const format = suffix === '.test.mjs' ? 'module' : 'commonjs';
  const layout = { framework: 'node', language: 'javascript', importExtension: '.ts', command: '' } as const;
  return { ...project, tests: { ...layout, folder, format, suffix } };
}

async function replaceFiles(folder: string, files: ReadonlyMap<string, string>, data: string, store: string) {
  const isOurs = (text: string | undefined) => text?.startsWith(`// ${MARK}: `);
  await mkdir(folder, { recursive: true });
  for (const [name, text] of files) {
    const file = path.join(folder, name);
    if (isOurs(readIfPresent(file)) === false) {
      throw new InputError(
        `${file} was not written by fossick, and a finding needs that name.`,
        'Move that file, or choose another folder with --report-dir.',
      );
    }
    replaceFile(file, text);
  }
  replaceFile(store, data);
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    // A copy under another name is the user's.
    const isOutdated =
      entry.isFile() && /^([a-z-]+-[\da-f]{8}\.test|fossick-(environment|world))\.[cm]js$/.test(entry.name);
    if (isOutdated && !files.has(entry.name) && isOurs(await readFile(file, 'utf8'))) await rm(file);
  }
}
