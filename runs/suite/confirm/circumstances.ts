import type { TestCase } from '../../../engine/model/test-case.js';
import type { Subject } from '../../../sandbox/subject.js';
import type { Circumstances } from '../../harness/harness.js';
import { holdsTime, importsPackages, usesRegion } from './time-zones.js';

const HOUR_MS = 3_600_000;

export const AS_RECORDED: Circumstances = { region: {}, backwards: false, clockShiftMs: 0, elsewhere: false };

const inRegion = (timeZone: string, locale: string): Circumstances => ({
  ...AS_RECORDED,
  region: { timeZone, locale },
  luck: 'low',
});

const USUAL: readonly Circumstances[] = [
  { ...AS_RECORDED, luck: 'low' },
  // Far east, with daylight saving in January; another year, month, weekday, hour and minute.
  {
    region: { timeZone: 'Pacific/Chatham', locale: 'tr_TR' },
    backwards: true,
    clockShiftMs: 12_345.6 * HOUR_MS,
    luck: 'high',
    elsewhere: true,
  },
];
/** With daylight saving in July, and other digits. */
const FAR_WEST = inRegion('America/Adak', 'ar_EG');
/** UTC−12 with another calendar, and UTC+14 with another alphabetical order. */
const EXTREMES = [inRegion('Etc/GMT+12', 'th_TH'), inRegion('Pacific/Kiritimati', 'sv_SE')];

export const OTHER_ZONES = [...USUAL, FAR_WEST, ...EXTREMES].flatMap(({ region }) => region.timeZone ?? []);

/** The runs that `tests` must pass, the one in the recorded time zone and locale first. */
export function confirmingRuns(subject: Subject, tests: readonly TestCase[]): readonly Circumstances[] {
  if (usesRegion(subject) || tests.some(holdsTime)) return [...USUAL, FAR_WEST, ...EXTREMES];
  return importsPackages(subject) ? [...USUAL, FAR_WEST] : USUAL;
}
