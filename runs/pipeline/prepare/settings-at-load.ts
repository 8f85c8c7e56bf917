import { suggestedValues } from '../../../engine/inputs/variable-values.js';
import type { LoadFailure } from '../../../engine/model/entry.js';
import { isSettable } from '../../../engine/model/variables.js';
import type { Subject } from '../../../sandbox/subject.js';
import { variablesIn } from '../../project/load-advice.js';

/** A variable that is read, or a key of a schema, with the rest of its line. */
const MENTION =
  /(?:\benv(?:\.|\[['"])|^\s*['"]?(?=\w+['"]?\s*[:,])|[({[,]\s*['"]?)([A-Z][A-Z\d]*(?:_[A-Z\d]+)+|PORT)\b(?=(.*))/gm;
const HAS_DEFAULT = /default|optional|\?\?|\|\|\s*['"\d]/i;

/** Made-up values for the unset variables that the modules which failed to load mention without a default, or complain of. */
export function missingSettings({ files, env }: Subject, failures: readonly LoadFailure[]): Record<string, string> {
  const failing = failures.filter(({ cause }) => cause === 'threw' || cause === 'denied');
  const culprits = failing.map(({ chain }) => files.find(({ path }) => path === chain.at(-1)));
  const values: Record<string, string> = {};
  for (const file of new Set(culprits)) {
    if (!file || !/\b(process|meta)\.env\b|\bdotenv\b/.test(file.text)) continue;
    for (const [, name, rest] of file.text.matchAll(MENTION))
      if (isSettable(name!) && !env[name!] && !HAS_DEFAULT.test(rest!)) values[name!] ??= valueFor(name!, rest!);
  }
  // The schema that demands them may be in another file than the one that checks it.
  for (const name of failing.flatMap(({ message }) => variablesIn(message))) {
    const mentions = files.flatMap(({ text }) => [...text.matchAll(new RegExp(`\\b${name}\\b(.*)`, 'g'))]);
    if (isSettable(name) && !env[name] && mentions.length > 0)
      values[name] ??= valueFor(name, mentions.map(([, rest]) => rest).join(' '));
  }
  return values;
}

/** `rule` is what the code goes on to say of the variable. */
function valueFor(name: string, rule: string): string {
  const choice = /\b(?:enum|valid|oneOf|choices)\W+?['"]([^'"]+)/.exec(rule)?.[1];
  if (choice) return choice;
  if (/\b(number|num|int|port)\(/.test(rule)) return name.endsWith('PORT') ? '8080' : '5';
  if (/\bbool(ean)?\(/.test(rule)) return 'false';
  if (/(KEY|TOKEN|SECRET|PASSWORD)$/.test(name)) return 'a-made-up-value-that-is-long-enough';
  const scheme = /^(MONGO|REDIS|AMQP)\w*_UR[LI]$/.exec(name)?.[1]?.toLowerCase();
  return scheme ? `${scheme.replace('mongo', 'mongodb')}://db.example.com/app` : suggestedValues(name)[0]!;
}
