import type { Difference } from '../../../engine/minimise/recheck.js';
import { encode } from '../../../engine/model/codec.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { looksRandom, namesSecret } from '../../../sandbox/secrets/names.js';
import type { Subject } from '../../../sandbox/subject.js';
import type { StoredSuite } from '../../suite/read.js';

/**
 * Parts the stored tests that hold a secret from the rest, so that they neither seed the search nor show as changes.
 * Call it when they have been rechecked, as they have then read the files that they depend on.
 */
export function setSecretsAside(subject: Subject, found: StoredSuite, rechecked: ReadonlyMap<TestCase, Difference>) {
  const variables = Object.entries(process.env).flatMap(([name, value = '']) =>
    value.length >= 6 && (namesSecret(name) || name in subject.env) ? [value] : [],
  );
  const known = [...subject.files.map(({ text }) => text), ...Object.values(subject.env)];
  const secrets = (found.tests.length > 0 ? [...subject.secrets.withheld(), ...variables] : []).filter(
    (secret) => !known.some((text) => text.includes(secret)),
  );
  // A test that still passes with the stand-ins may hold a plain word by chance.
  const unmistakable = secrets.filter(looksRandom);
  const revealing = found.tests.filter(({ test }) => {
    const text = encode(test);
    return (rechecked.has(test) ? secrets : unmistakable).some((secret) => text.includes(secret));
  });
  const aside = new Set(revealing.map(({ test }) => test));
  return {
    stored: { ...found, tests: found.tests.filter(({ test }) => !aside.has(test)) },
    differences: new Map([...rechecked].filter(([test]) => !aside.has(test))),
    revealing,
  };
}

export function adviceOn(revealing: StoredSuite['tests']): string {
  const edited = revealing.filter(({ edited }) => edited).length;
  const left = edited > 0 ? ` You have edited ${edited} of them, so take the secret out of those yourself.` : '';
  return `${revealing.length} of the stored tests held a secret, which generate takes out.${left} If they were ever committed, change the secret.`;
}
