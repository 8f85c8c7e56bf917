import type { Calls } from '../../../engine/code/exports.js';
import { nodesIn } from '../../../engine/code/uses.js';
import type { Subject } from '../../../sandbox/subject.js';
import type { Project } from '../../project/project.js';
import { RUNNERS } from '../../runners/runners.js';

const REGIONAL =
  /\b(Date|Intl|Temporal|toLocale\w+|localeCompare|to(Date|Time)String|getTimezoneOffset|[gs]et(FullYear|Month|Date|Day|Hours|Minutes))\b/;
const PACKAGE_IMPORT = /\b(from|import|require)\s*\(?\s*['"](?!\.|node:)/;

/** Whether the subject's own code names something that depends on the time zone or the locale. */
export const usesRegion = ({ files }: Subject): boolean => files.some(({ code }) => REGIONAL.test(code));

/** A dependency may use dates or locales where the subject's own code does not show it. */
export const importsPackages = ({ files }: Subject): boolean => files.some(({ code }) => PACKAGE_IMPORT.test(code));

/** Whether a test prints a date: as an input, as an expected value, or as the start of its fake clock. */
export function holdsTime({ sequence, assertions = [], effects = [] }: Calls): boolean {
  const expected = assertions.map(({ expected }) => (expected.kind === 'equal' ? expected.value : undefined));
  return (
    effects.includes('clock') || nodesIn([...sequence.flatMap(({ args }) => args), ...expected], 'date').length > 0
  );
}

/** The forms of a test that might pass in every time zone where it does not, the preferred one first. */
export function zoneProofForms<Test extends Calls>(test: Test, canPin: boolean): Test[] {
  if (test.utc || test.localTime) return [];
  return [...(holdsTime(test) ? [{ ...test, localTime: true }] : []), ...(canPin ? [{ ...test, utc: true }] : [])];
}

/** Whether setting the zone works, and could help. */
export function canPinZone({ root, tests }: Project, subject: Subject): boolean {
  return (usesRegion(subject) || importsPackages(subject)) && !RUNNERS[tests.framework].usesThreads?.(root);
}
