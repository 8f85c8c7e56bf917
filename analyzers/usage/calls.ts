import type { AnyNode, MemberExpression } from 'acorn';
import { alternativesOf, type CallNode, isCall, isFunction, lastNameOf, methodOf } from '../../engine/syntax/nodes.js';
import { kindNamed, ownersOf } from '../builtins.js';
import { bindingOf } from '../syntax/bindings.js';
import { parentOf, type Routine, routineAt } from '../syntax/tree.js';
import { follow } from './follow.js';
import { kindOfValue, noteKey, noteLabels, noteMember, noteSiblings } from './operators.js';
import { expectedKinds } from './signatures.js';
import type { Survey } from './survey.js';
import { CERTAIN, LIKELY, POSSIBLE, Usage } from './usage.js';

/** Evidence counts for less with each call that it is carried back through. */
const PASSED_ON = 0.75;
const GUESSED = 0.4;

const MERGES = /^_*(assign(In)?(With)?|extends?|merge|mixin|defaults|spreadValues|spreadProps|objectSpread2?)$/;
/** Methods whose result is much like their receiver. */
const KEEPS_KIND = /^(slice|concat|filter|sort|reverse|toSorted|trim\w*|to(Lower|Upper)Case|normalize|valueOf)$/;
const TAKES_ELEMENT = /^(pop|shift|at|get|find|findLast)$/;
const VISITS = /^(forEach|map|flatMap|filter|some|every|find\w*|sort)$/;

/** The value is called with `args`. */
export function followCall(survey: Survey, call: CallNode, args: readonly AnyNode[], usage: Usage): void {
  if (call.type === 'CallExpression' && call.optional) usage.optional = true;
  follow(survey, call, usage.called(args.map((argument) => kindOfValue(survey, argument))));
}

/** The value's method `name` is called. */
export function followMethod(survey: Survey, member: MemberExpression, name: string, usage: Usage): void {
  const call = parentOf(member);
  if (!isCall(call)) return;
  if (name === 'call' || name === 'apply' || name === 'bind') {
    if (name === 'bind') usage.vote('function', CERTAIN);
    else followCall(survey, call, name === 'call' ? call.arguments.slice(1) : [], usage);
    return;
  }
  followCall(survey, call, call.arguments, usage.field(name));
  followBuiltinMethod(survey, call, name, call.arguments, usage);
}

function followBuiltinMethod(
  survey: Survey,
  call: CallNode,
  name: string,
  args: readonly AnyNode[],
  usage: Usage,
): void {
  const [first] = args;
  if (KEEPS_KIND.test(name)) usage.flowInto(new Usage((result) => follow(survey, call, result)), 0.9);
  if (TAKES_ELEMENT.test(name)) follow(survey, call, usage.elements());
  if (name === 'join') usage.elements().vote('string', POSSIBLE);
  if (!first) return;
  const literal = survey.subject.fold(first)?.value;
  if (name === 'hasOwnProperty' && typeof literal === 'string') usage.field(literal).optional = true;
  else if (name === 'hasOwnProperty') usage.vote('object', LIKELY);
  else if (typeof literal === 'string' && ownersOf(name).includes('string')) usage.vote('string', POSSIBLE);
  const position = VISITS.test(name) ? 0 : name.startsWith('reduce') ? 1 : undefined;
  const visitor = position === undefined ? undefined : survey.subject.resolver.resolve(first);
  if (isFunction(visitor?.node)) usage.elements().flowInto(survey.argument(routineAt(visitor.node)!, position!));
  for (const kind of expectedKinds(visitor?.external, undefined, 0)) usage.elements().vote(kind, POSSIBLE);
}

/** The value, `node`, is passed to `call`. */
export function followArgument(survey: Survey, call: CallNode, node: AnyNode, usage: Usage): void {
  const { targets, guessed, external, method, receiver, args, spread } = survey.subject.graph.callAt(call);
  const name = lastNameOf(call.callee) ?? '';
  const index = args.indexOf(node);
  if (node === spread) {
    usage.vote('array', LIKELY);
    for (const target of targets) usage.elements().flowInto(survey.argument(target, 0), PASSED_ON);
    for (const kind of expectedKinds(external, undefined, 0)) usage.elements().vote(kind, LIKELY);
  } else if (node === receiver) {
    // Borrowed methods: `Object.prototype.toString.call(value)`, `slice.call(value)`.
    if (method === 'toString') noteLabels(survey, call, usage);
    else if (method !== undefined) followBuiltinMethod(survey, call, method, args, usage);
    if (ownersOf(method ?? '').includes('array')) usage.vote('array', LIKELY);
  }
  if (index < 0) return;

  if (external === 'Object.assign' || (MERGES.test(name) && args.length > 1 && methodOf(call) === undefined)) {
    noteSiblings(
      survey,
      args.filter((argument) => argument !== node),
      usage,
    );
    if (index > 0) mergeInto(survey, args[0]!, usage);
    follow(survey, call, usage);
    return;
  }
  for (const target of targets) {
    usage.flowInto(survey.argument(target, index), guessed ? GUESSED : PASSED_ON);
    if (handsBack(target, index)) usage.flowInto(new Usage((result) => follow(survey, call, result)));
  }
  if (targets.length > 0 && !guessed) return;

  const isStored = /^(push|unshift|add)$/.test(method ?? '') || (method === 'set' && index === 1);
  if (receiver && isStored) survey.store(receiver, usage);
  const kinds = expectedKinds(external, method, index);
  for (const [rank, kind] of kinds.entries())
    usage.vote(kind, rank === 0 ? (kind === 'Path' ? 2 * CERTAIN : LIKELY) : POSSIBLE);
  // Predicates of a dependency, such as `isString(value)`.
  if (kinds.length === 0 && index === 0) usage.vote(kindNamed(/^is([A-Z]\w+)$/.exec(name)?.[1] ?? ''), LIKELY);
  if (index > 0) return;
  if (kinds[0] === 'function' && VISITS.test(method ?? '')) {
    const result = usage.called(method === 'sort' ? [undefined, undefined] : [undefined]);
    if (!/^(forEach|map|flatMap)$/.test(method!)) result.vote(method === 'sort' ? 'number' : 'boolean', LIKELY);
  } else if (method?.startsWith('reduce')) usage.called([undefined, undefined]);
  if (/clone/i.test(external ?? '')) follow(survey, call, usage);
  if (external === 'Array.from' || external === 'Object' || external === 'Object.freeze') follow(survey, call, usage);
  else if (/^Object\.(keys|values|entries)$/.test(external ?? '')) usage.entries();
  else if (receiver && method === 'hasOwnProperty') noteKey(survey, receiver, usage);
  else if (receiver && /^(includes|indexOf|has|get)$/.test(method ?? '')) noteMember(survey, receiver, usage);
}

/** After `Object.assign(target, value)`, what is read from `target` may come from the value. */
function mergeInto(survey: Survey, target: AnyNode, usage: Usage): void {
  const holder = survey.subject.resolver.resolve(target);
  if (target.type !== 'ThisExpression') survey.bind(target, usage);
  else if (holder) {
    for (const [name, [value]] of holder.members) {
      if (isFunction(value) || name.startsWith('_')) continue;
      usage.field(name).flowInto(survey.field(holder, name));
      usage.field(name).optional = true;
    }
  }
}

/** Whether `routine` may return its argument, as those that check or normalise one do. */
function handsBack(routine: Routine, index: number): boolean {
  const parameter = isFunction(routine.node) ? routine.node.params[index] : undefined;
  const binding = parameter && bindingOf(parameter.type === 'AssignmentPattern' ? parameter.left : parameter);
  return (
    binding !== undefined && routine.returned.flatMap(alternativesOf).some((value) => bindingOf(value) === binding)
  );
}
