import type { Finding } from '../../engine/model/finding.js';
import { AS_RECORDED, OTHER_ZONES } from '../suite/confirm/circumstances.js';
import { holdsTime, importsPackages, usesRegion, zoneProofForms } from '../suite/confirm/time-zones.js';
import { type Confirmable, checkFindings } from './confirm.js';

/**
 * Each confirmed finding in the plainest form whose test shows the bug in every time zone. The last resort is to pin
 * the zone, which always works, as these tests run under plain Node.
 */
export async function inEveryZone(
  prepared: Confirmable,
  findings: readonly Finding[],
  limitMs: number,
): Promise<Finding[]> {
  const { subject } = prepared;
  const mayDiffer = (finding: Finding) => usesRegion(subject) || (importsPackages(subject) && holdsTime(finding));
  const choices = findings.map((finding) => [finding, ...(mayDiffer(finding) ? zoneProofForms(finding, true) : [])]);
  const unsure = choices.flatMap((forms) => forms.slice(0, -1));
  const standings = await Promise.all(
    OTHER_ZONES.map((timeZone) => checkFindings(prepared, unsure, limitMs, { ...AS_RECORDED, region: { timeZone } })),
  );
  const sure = new Set(unsure.filter((_, index) => standings.every((own) => own[index] === 'holds')));
  return choices.map((forms) => forms.find((form) => sure.has(form)) ?? forms.at(-1)!);
}
