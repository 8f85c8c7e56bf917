const PARAMETERS = /^(?:async\b\s*)?(?:[\w$\s*]*\(([^)]*)\)|([\w$]+)\s*=>)/;
const ERROR = /^(_|e|er|_?err\w*|\w+Err(or)?)$/;
const MOST = 3;

/** The names of the values that a callback wants, empty where they are unknown. Undefined stands for an error. */
export function callbackParameters(callback: object): (string | undefined)[] {
  const [, list, single] = PARAMETERS.exec(Function.prototype.toString.call(callback)) ?? [];
  const names = (list ?? single ?? '').replace(/\{.*\}|\[.*\]/gs, '').split(',');
  const [first, ...rest] = names.slice(0, MOST).map((name) => /^\s*([\w$]*)/.exec(name)![1]!);
  if (!list?.trim() && !single) return [undefined];
  if (list?.trim().startsWith('...')) return [undefined, ''];
  return [ERROR.test(first!) ? undefined : first, ...rest];
}
