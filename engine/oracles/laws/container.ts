import { encode } from '../../model/codec.js';
import { isNode, type Value } from '../../model/value.js';
import { NO_SNAPSHOT } from '../../observe/snapshot.js';
import { kindOfValue } from '../../slots/kinds.js';
import { callOf } from '../context.js';
import { dataOf, differenceOf } from '../data.js';
import type { Standard } from '../evidence.js';
import { nameOf } from '../names.js';
import type { Oracle } from '../oracle.js';
import { callAt, naming } from './equation.js';
import { MODELS, type Model, type Prediction } from './models.js';
import { shapeOf } from './shape.js';

const NEARLY_ALWAYS: Standard = { share: 0.88, least: 20 };

/** A method that has been seen to behave like one of an array, a set or a map always does. */
export const container: Oracle = {
  kind: 'collection',
  check(judged, context) {
    const { sequence, at } = judged;
    const { evidence } = context;
    const method = callAt(judged, context);
    const view = method?.receiver && shapeOf(method.receiver)?.views[0];
    if (!view) return undefined;
    const last = sequence[at]!;
    const { id } = method.operation;
    const lawOf = ({ like }: Model) => `${id} with ${last.args.slice(0, 2).map(kindOfValue)} is like ${like}`;
    const models = MODELS.filter(
      (one) => one.names.test(nameOf(method)) && !evidence.refutes(lawOf(one), NEARLY_ALWAYS),
    );
    const look = callOf(view, last.receiver);
    const run = models.length > 0 ? context.extend(sequence.slice(0, at), look, last, look) : undefined;
    const [before, after] = [itemsIn(run?.results[at]), itemsIn(run?.results[at + 2])];
    if (!run || !before || !after || run.results[at] === run.results[at + 2]) return undefined;
    const result = dataOf(run.results[at + 1]);

    const verdicts = models.flatMap((model) => {
      const prediction = model.predict(before, last.args);
      if (!prediction || isFull(prediction, before, after, sequence[last.receiver!]!.args)) return [];
      const isResultWrong = prediction.result && (result === NO_SNAPSHOT || differenceOf(result, prediction.result[0]));
      const held = !isResultWrong && (!prediction.items || isSameList(after, prediction.items, model));
      // On fewer items, the models are too much alike for a trial to count.
      const breaks =
        before.length >= 2
          ? evidence.breaks(lawOf(model), sequence, held, NEARLY_ALWAYS)
          : !held && evidence.supports(lawOf(model), NEARLY_ALWAYS);
      return [{ model, prediction, isResultWrong, held, breaks }];
    });
    const broken = verdicts.find(({ breaks }) => breaks);
    if (!broken || verdicts.some(({ held }) => held)) return undefined;

    const { model, prediction, isResultWrong } = broken;
    const wanted: Value = isResultWrong ? prediction.result![0] : { kind: 'array', items: prediction.items! };
    const calls = isResultWrong ? sequence : [...sequence, look];
    const execution = context.extend(calls, naming(wanted));
    const outcome = isResultWrong
      ? `gives ${context.show(run.results[at + 1])}`
      : `leaves ${context.show(run.results[at + 2])}`;
    return (
      execution && {
        execution,
        operation: id,
        cause: id,
        demand: {
          kind: model.unordered && !isResultWrong ? 'members' : 'equal',
          one: calls.length - 1,
          other: calls.length,
        },
        expected: `${nameOf(method)} behaves like ${model.like}`,
        actual: `on ${context.show(run.results[at])} it ${outcome}, not ${context.showData(wanted)}`,
        certainty: 0.8,
      }
    );
  },
};

/** The items of a view, if all are numbers, texts or pairs of those. */
function itemsIn(live: unknown): readonly Value[] | undefined {
  const isPlain = (item: unknown) => typeof item === 'string' || Number.isFinite(item);
  const fits = Array.isArray(live) && live.every((item) => (Array.isArray(item) ? item.every(isPlain) : isPlain(item)));
  const data = fits ? dataOf(live) : NO_SNAPSHOT;
  return data !== NO_SNAPSHOT && isNode(data) && data.kind === 'array' ? data.items : undefined;
}

/** A container that was given a capacity may drop or refuse items once it is full. */
function isFull({ items = [] }: Prediction, before: readonly Value[], after: readonly Value[], made: readonly Value[]) {
  const isBounded = made.some((arg) => /number|object/.test(kindOfValue(arg) ?? ''));
  return isBounded && items.length > after.length && items.length >= before.length;
}

function isSameList(one: readonly Value[], other: readonly Value[], { unordered }: Model): boolean {
  const [a, b] = [one, other].map((items) => (unordered ? items.map(encode).sort() : items.map(encode)));
  return String(a) === String(b);
}
