import { placeName } from '../../../engine/model/double.js';
import type { Replacement } from '../../../sandbox/module-protocol.js';
import type { Report } from '../../report/report.js';
import type { Prepared } from '../../search/prepared.js';
import type { Suite } from '../suite.js';

const AT_LOAD: Readonly<Record<Replacement['why'], string>> = {
  config: 'the config asks for it',
  native: 'it is a native add-on',
  threw: 'it throws while the code loads',
  denied: 'it connects, starts a process or writes to disk while the code loads',
  pending: 'it leaves work running after the code has loaded',
};

/** What the written tests replace, and why. */
export function replacedOf({ subject, project }: Prepared, { written }: Suite): NonNullable<Report['replaced']> {
  const reasons = new Map<string, string>();
  for (const name of project.madeUp ?? []) reasons.set(`process.env.${name}`, 'the code does not load without a value');
  const atLoad = [...subject.replacements.values()].filter(({ how }) => how !== 'answered');
  for (const { module, member, why } of atLoad) reasons.set(placeName({ in: 'module', module, member }), AT_LOAD[why]);
  const statements = written.files.flatMap(({ tests }) => tests.flatMap(({ test }) => test.sequence));
  for (const { operation } of statements) {
    if (operation.kind !== 'double') continue;
    const { place } = operation;
    if (place.in !== 'module' || !atLoad.some(({ module, how }) => module === place.module && how === 'absent'))
      reasons.set(placeName(place), 'a call of it needs the network or a process, or is never answered');
  }
  return [...reasons].map(([name, reason]) => ({ name, reason })).sort((a, b) => (a.name < b.name ? -1 : 1));
}
