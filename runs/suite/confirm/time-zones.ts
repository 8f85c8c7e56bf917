import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Calls } from '../../../engine/print/code/exports.js';
import { nodesIn } from '../../../engine/print/code/uses.js';
import type { Subject } from '../../../sandbox/subject.js';
import type { Project } from '../../project/project.js';

const REGIONAL =
  /\b(Date|Intl|Temporal|toLocale\w+|localeCompare|to(Date|Time)String|getTimezoneOffset|[gs]et(FullYear|Month|Date|Day|Hours|Minutes))\b/;
const PACKAGE_IMPORT = /\b(from|import|require)\s*\(?\s*['"](?!\.|node:)/;

/** Whether the subject's own code names something that depends on the time zone or the locale. */
export const usesRegion = ({ files }: Subject): boolean => files.some(({ code }) => REGIONAL.test(code));

/** A dependency may use dates or locales where the subject's own code does not show it. */
export const importsPackages = ({ files }: Subject): boolean => files.some(({ code }) => PACKAGE_IMPORT.test(code));

/** Whether a test prints a date: as an input, as an expected value, or as the start of its fake clock. */
export function holdsTime({ sequence, assertions = [], clock }: Calls): boolean {
  const expected = assertions.map(({ expected }) => (expected.kind === 'equal' ? expected.value : undefined));
  return clock === true || nodesIn([...sequence.flatMap(({ args }) => args), ...expected], 'date').length > 0;
}

/** The forms of a test that might pass in every time zone where it does not, the preferred one first. */
export function zoneProofForms<Test extends Calls>(test: Test, canPin: boolean): Test[] {
  if (test.utc || test.localTime) return [];
  return [...(holdsTime(test) ? [{ ...test, localTime: true }] : []), ...(canPin ? [{ ...test, utc: true }] : [])];
}

/** Whether it could help. Setting `TZ` does nothing in a worker thread, which vitest may use, and jest if it is told to. */
export function canPinZone({ root, tests }: Project, subject: Subject): boolean {
  if (!usesRegion(subject) && !importsPackages(subject)) return false;
  if (tests.framework !== 'jest') return tests.framework !== 'vitest';
  const configs = readdirSync(root).filter((name) => /^(package\.json|jest\.config\.\w+)$/.test(name));
  return !configs.some((name) => /worker-?threads/i.test(readFileSync(path.join(root, name), 'utf8')));
}
