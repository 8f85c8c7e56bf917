import { encode } from '../../model/codec.js';
import { isNode, type Value } from '../../model/value.js';
import { NO_SNAPSHOT } from '../../observe/snapshot.js';
import { kindOfValue } from '../../slots/kinds.js';
import { refTo } from '../context.js';
import { dataOf, differenceOf, isData, isTrivial } from '../data.js';
import { type Standard, UNHINTED } from '../evidence.js';
import { hasWord, isNamedParser, nameOf } from '../names.js';
import type { Oracle } from '../oracle.js';
import { callAt, equationOf, holds, isNonsense } from './equation.js';

const SETTLES =
  /^(saniti[sz]e|normali[sz]e|canonical(i[sz]e)?|clean|tidy|trim|strip|slug(ify)?|dedupe|uniq(ue)?|compact|simplify|minify|sort(ed)?|clamp|abs|round|floor|ceil)$/;
const HINTED: Standard = { share: 0.9, least: 20 };

/** Options that hold a text or a number may add it to the result each time. */
const areSwitches = (options: Value): boolean =>
  isNode(options) && options.kind === 'object' && options.entries.every(([, value]) => typeof value === 'boolean');

/** Doing it twice is doing it once. */
export const idempotence: Oracle = {
  kind: 'idempotence',
  check(judged, context) {
    const { sequence, at, results } = judged;
    const method = callAt(judged, context);
    // A decoder takes off one layer each time, and few inputs have two.
    if (!method || method.receiver || isNamedParser(method)) return undefined;
    const { id } = method.operation;
    const last = sequence[at]!;
    const [given, ...options] = last.args;
    const isHinted = hasWord(method, SETTLES);
    const settings = options.filter((option) => !isTrivial(option));
    if (last.args.length === 0 || !last.args.every(isData) || !settings.every(isHinted ? areSwitches : isTrivial))
      return undefined;
    const [law, standard] = [`idempotent ${id} ${encode(settings)}`, isHinted ? HINTED : UNHINTED];
    if (context.evidence.refutes(law, standard)) return undefined;
    const once = dataOf(results[at]);
    if (once === NO_SNAPSHOT || kindOfValue(once) !== kindOfValue(given) || isTrivial(once)) return undefined;
    if (!differenceOf(once, given) || isNonsense(once)) return undefined;

    const execution = context.extend(sequence, { ...last, args: [refTo(at), ...options] });
    const equation = execution && equationOf(execution, at + 1, at);
    if (!equation || !context.evidence.breaks(law, sequence, holds(equation), standard)) return undefined;
    return {
      ...equation,
      operation: id,
      cause: id,
      expected: `${nameOf(method)} leaves its own result alone`,
      actual: `gives ${context.showData(once)}, and for that ${context.showData(equation.sides[0])}`,
      // Few promise it whose names do not, however often it holds.
      certainty: isHinted ? 0.75 : 0.45,
    };
  },
};
