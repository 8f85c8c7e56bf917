import type { Circumstances } from '../../harness/harness.js';
import { type HarnessResult, SLOW_MS } from '../../harness/protocol.js';

export const NOT_PORTABLE = 'its results hold the path of this checkout';
export const NOT_PRINTABLE = 'it changes the state of a module, of which this runner cannot load a second copy';

const FAULTS: Readonly<Record<NonNullable<HarnessResult['fault']>, string>> = {
  threw: 'it throws',
  uncaught: 'it leaves an error that nothing catches',
  denied: 'it is refused',
  slow: `it takes over ${SLOW_MS} ms`,
  hung: 'it never ends',
  pending: 'it leaves work running',
  died: 'the process ends',
};

/** Why nothing is left of a test that had these verdicts, one for each of `runs`. */
export function causeOf(verdicts: readonly (HarnessResult | undefined)[], runs: readonly Circumstances[]): string {
  const faulty = verdicts.findIndex((verdict) => verdict?.fault);
  if (faulty < 0 && verdicts.includes(undefined)) return 'the time was up before it had been run again';
  const at = faulty < 0 ? verdicts.findIndex((verdict) => verdict!.failed.length > 0) : faulty;
  const { fault, message } = verdicts[at]!;
  const { region, backwards } = runs[at]!;
  const place = region.timeZone
    ? `in the time zone ${region.timeZone} and the locale ${region.locale}`
    : 'in a new process';
  const how = backwards ? `run in reverse order, on another day, ${place}` : place;
  return `${how}, ${fault ? FAULTS[fault] : 'its results differ'}${message ? `: ${message}` : ''}`;
}
