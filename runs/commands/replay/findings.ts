import type { Finding } from '../../../engine/model/finding.js';
import { findMoves } from '../../changes/moved-exports.js';
import type { Settings } from '../../config/settings.js';
import { checkFindings, type Standing } from '../../findings/confirm.js';
import { idOf } from '../../findings/id.js';
import { readFindings } from '../../findings/store.js';
import { reportedOf } from '../../findings/write.js';
import { InputError } from '../../input-error.js';
import { startRun } from '../../pipeline/1-prepare.js';
import type { Controls } from '../../progress.js';
import { onePackage } from '../../project/one-package.js';
import type { ReportedFinding } from '../../report/report.js';
import { defaultReportDir } from '../../report/write-report.js';
import { distinct } from '../../stored/canonical.js';
import { copiesIn } from '../../stored/state/read-state.js';
import { nameFor } from '../explore/explore.js';
import { existingState } from '../explore/merge.js';
import { stateFolderOf } from '../explore/options.js';

export interface Replayed extends ReportedFinding {
  readonly standing: Standing;
}

/** Runs the reported findings, or the one that `id` names, on the source as it is now. Changes nothing. */
export async function replayFindings(
  { id, state }: { readonly id: string | undefined; readonly state: unknown },
  settings: Settings,
  controls: Controls,
): Promise<Replayed[]> {
  const project = await onePackage(settings);
  const folder = stateFolderOf(settings.cwd, state);
  const reportDir = settings.reportDir ?? defaultReportDir(project);
  const note = (message: string) => controls.onProgress?.({ kind: 'note', message });
  const stored = state !== undefined || copiesIn(folder).length > 0 ? existingState(folder, note) : undefined;
  if (stored) nameFor(stored, project, folder);
  const written = state === undefined || settings.reportDir ? await readFindings(reportDir) : undefined;
  if (!stored && !written) {
    throw new InputError(
      `Nothing to replay: there is no state in ${folder}, and no report in ${reportDir}.`,
      'Run generate or explore first, or say where it wrote with --report-dir or --state.',
    );
  }
  const records = stored?.findings.filter(({ status }) => id !== undefined || status === 'open') ?? [];
  const all = distinct([...(written ?? []), ...records.map(({ finding }) => finding)], idOf);
  const chosen = id === undefined ? all.filter((one) => !Object.hasOwn(settings.accept, idOf(one))) : named(all, id);
  if (chosen.length === 0) return [];

  const { workers, prepared } = await startRun(project, settings);
  const findings = await findMoves(workers, chosen)
    .then((moves) => moves.follow(chosen))
    .finally(() => workers.stop());
  const standings = await checkFindings(prepared, findings, settings.budget);
  return findings.map((finding, index) => ({ ...reportedOf(finding, prepared), standing: standings[index]! }));
}

function named(findings: readonly Finding[], id: string): Finding[] {
  const matching = findings.filter((finding) => idOf(finding).startsWith(id));
  if (matching.length > 0) return matching;
  const known = findings.slice(0, 10).map(idOf).join(', ');
  throw new InputError(`There is no finding "${id}".`, known ? `Among those known: ${known}.` : 'None is recorded.');
}
