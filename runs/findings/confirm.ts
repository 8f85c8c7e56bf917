import path from 'node:path';
import { exportsUsed } from '../../engine/code/exports.js';
import { nodeDialect } from '../../engine/dialects/node.js';
import { HANG_LIMIT_MS, testOf } from '../../engine/findings/print.js';
import type { Finding } from '../../engine/model/finding.js';
import { markOf } from '../../engine/print/drives.js';
import { printCustomBody } from '../../engine/print/file.js';
import { FileScope } from '../../engine/print/suite/file-scope.js';
import { openWithModules } from '../../engine/print/suite/fresh.js';
import { printPreamble } from '../../engine/print/suite/preamble.js';
import type { Style } from '../../engine/print/suite/style.js';
import { pageOf } from '../../sandbox/modules/dom.js';
import { printSupportFile } from '../../sandbox/support-file.js';
import { type Circumstances, runInHarness } from '../harness/harness.js';
import type { HarnessResult } from '../harness/protocol.js';
import type { Prepared } from '../search/prepared.js';
import { AS_RECORDED } from '../suite/confirm/circumstances.js';
import { needsLinker } from '../suite/confirm/confirm.js';
import { styleOf, worldOf } from '../suite/style.js';

/** `unknown`: its test got no turn, its module is gone, or it now does what a test may not. */
export type Standing = 'holds' | 'fixed' | 'unknown';

export type Confirmable = Pick<Prepared, 'project' | 'subject'>;

/** Longer than the written test waits, so that what is confirmed here fails there. */
const HANG_MS = 1.6 * HANG_LIMIT_MS;
const MOST_PROCESSES = 4;

/** Runs each finding's test on the untouched source, in new processes behind the outer wall. */
export async function checkFindings(
  prepared: Confirmable,
  findings: readonly Finding[],
  limitMs = 60_000,
  circumstances = AS_RECORDED,
): Promise<Standing[]> {
  const deadline = performance.now() + limitMs;
  const modules = new Set(prepared.project.entries.map(({ module }) => module));
  const runnable = findings.filter((finding) => exportsUsed(finding).every(({ of }) => modules.has(of.module)));
  // Hangs wait out their limit side by side.
  const hangs = runnable.filter(({ demand }) => demand.kind === 'ends');
  const lanes = Array.from({ length: MOST_PROCESSES - 1 }, (_, lane) =>
    hangs.filter((_, i) => i % (MOST_PROCESSES - 1) === lane),
  );
  const groups = [runnable.filter((finding) => !hangs.includes(finding)), ...lanes].filter(({ length }) => length > 0);
  const standings = new Map<Finding, Standing>();
  await Promise.all(
    groups.map(async (group) => {
      for (const [i, verdict] of (await runTests(prepared, group, deadline, circumstances)).entries()) {
        const wasCutOff = verdict?.fault === 'died' && performance.now() >= deadline;
        if (verdict && !wasCutOff) standings.set(group[i]!, standingOf(group[i]!, verdict));
      }
    }),
  );
  return findings.map((finding) => standings.get(finding) ?? 'unknown');
}

function standingOf({ demand }: Finding, { fault }: HarnessResult): Standing {
  if (fault === undefined || fault === 'slow') return 'fixed';
  if (demand.kind === 'contained' && fault === 'uncaught') return 'holds';
  // A loop that allocates runs out of memory before it runs out of time.
  return fault === 'threw' || (fault === 'died' && demand.kind === 'ends') ? 'holds' : 'unknown';
}

function runTests(
  { project, subject }: Confirmable,
  findings: readonly Finding[],
  deadline: number,
  circumstances: Circumstances,
) {
  const written = styleOf(project, findings);
  const modules = [...written.modules].map(
    ([module, entry]) => [module, { ...entry, specifier: path.resolve(project.root, module) }] as const,
  );
  const style: Style = { dialect: nodeDialect, typescript: false, format: 'commonjs', modules: new Map(modules) };
  const file = new FileScope(style, []);
  const tests = findings.map((finding) => {
    const opening = openWithModules(finding, file, undefined);
    // A module that fails to load must not pass for a refusal.
    const { checks } = printCustomBody(testOf(finding, HANG_MS), { ...opening, lines: [] }, file.dialect);
    const loads = opening.lines.map((line) => line.replace(/^const/, 'var'));
    const guarded = ['try {', ...loads, '} catch { return t.failed(0); }'];
    return [`async (t) => {${markOf(finding.sequence)}`, ...guarded, ...checks.map(({ code }) => code), '}'].join('\n');
  });
  const used = new Set(findings.flatMap(exportsUsed).map(({ of }) => of.module));
  const job = {
    preamble: printPreamble(file).join('\n'),
    tests,
    entries: project.entries.filter(({ module }) => used.has(module)),
    setup: project.setup,
    page: pageOf(project.dom, subject.files),
    support: printSupportFile(worldOf(project)),
    linked: needsLinker(project, subject),
    strict: project.entries.some(({ format }) => format === 'module'),
    file: path.join(project.root, 'confirming.js'),
    deadline,
  };
  return runInHarness(subject, job, circumstances).then((verdicts) =>
    verdicts.map((verdict) => (verdict?.failed.length ? undefined : verdict)),
  );
}
