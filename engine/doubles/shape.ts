import { encode } from '../model/codec.js';
import { BASE_CLASS, doubleOf, holdsDouble } from '../model/double.js';
import { type Answer, type Entry, isNode, type Value } from '../model/value.js';
import { plainValue } from './guesses.js';
import { jsonOf } from './json.js';
import type { Sketch, SketchedCall } from './sketch.js';

const ENDINGS = ['end', 'finish', 'exit', 'close'];

/** The plain value that does for the code what `sketch` did. `id` is what a record's id is like. */
export function shapeOf(sketch: Sketch, id: Value): Value {
  const { form, value } = sketch;
  switch (form) {
    case 'fixed':
      return value;
    case 'function':
      return doubleOf(
        withoutRepeats(sketch.calls.slice(0, sketch.called || undefined).map((call) => answerOf(call, id))),
      );
    case 'json':
      return jsonOf(shapeOf(sketch.settled!, id));
    case 'class':
      return BASE_CLASS;
    case 'array':
    case 'stream':
      return { kind: form, items: sketch.items.map((item) => shapeOf(item, id)) };
    case 'emitter': {
      const events = [...sketch.events].map(([name, payload]): Entry => [name, shapeOf(payload, id)]);
      const rank = ([name]: Entry) => ENDINGS.indexOf(name as string);
      return { kind: 'emitter', entries: membersOf(sketch, id), events: events.sort((a, b) => rank(a) - rank(b)) };
    }
    case 'object': {
      const entries = membersOf(sketch, id);
      const isError = isNode(value) && value.kind === 'error';
      return isError ? { ...value, entries } : { kind: 'object', entries };
    }
    default:
      return plainValue(sketch, id);
  }
}

function membersOf({ fields, role }: Sketch, id: Value): Entry[] {
  return [...fields].flatMap(([key, field]): Entry[] => {
    const value = shapeOf(field, id);
    return role === 'input' && field.isNew && field.form === 'open' ? [] : [[key, value]];
  });
}

function answerOf({ how, at, values }: SketchedCall, id: Value): Answer {
  const [result] = values;
  if (result?.role === 'result' && result.form === 'object') mergeChain(result);
  if (how) return { how, values: values.map((value) => shapeOf(value, id)), ...(at !== undefined && { at }) };
  const { settled, form } = result!;
  if (!settled || form === 'json')
    return { how: 'return', values: [form === 'open' && result!.mayWait ? undefined : shapeOf(result!, id)] };
  if (form === 'open') return { how: 'resolve', values: [shapeOf(settled, id)] };
  const then = doubleOf([{ how: 'reply', at: 0, values: [shapeOf(settled, id)] }]);
  return { how: 'return', values: [{ kind: 'object', entries: [...membersOf(result!, id), ['then', then]] }] };
}

/** `find().sort().limit()` is one object whose methods return it, as the real builder is. */
function mergeChain(builder: Sketch): void {
  for (const method of builder.fields.values()) {
    for (const [index, call] of method.calls.entries()) {
      const [link] = call.values;
      if (call.how || !link || link.settled || !isLink(link)) continue;
      mergeChain(link);
      method.calls[index] = { how: 'this', values: [] };
      for (const [key, next] of link.fields) {
        const known = builder.fields.get(key);
        if (!known) builder.fields.set(key, next);
        else {
          known.calls.splice(known === method ? index + 1 : known.called, 0, ...next.calls);
          known.called += next.called;
        }
      }
    }
  }
}

const isLink = ({ form, fields }: Sketch): boolean =>
  form === 'open' || (form === 'object' && [...fields.values()].every((field) => field.form === 'function'));

/** The last answer is given ever after, so it need not be repeated, unless it has doubles of its own to tell apart. */
function withoutRepeats(answers: Answer[]): Answer[] {
  const isPlain = ({ values }: Answer) => !values.some(holdsDouble);
  while (answers.length > 1 && isPlain(answers.at(-1)!) && encode(answers.at(-1)!) === encode(answers.at(-2)!))
    answers.pop();
  return answers;
}
