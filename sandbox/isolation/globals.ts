/** The globals of Node, the DOM, test runners and coverage tools that hold instances. */
const PLATFORM =
  /^(global|process|console|crypto|performance|navigator|window|self|top|parent|document|location|vi|chai|jasmine|jsdom|happyDOM)$|jest|vitest|coverage|fossick|stryker/i;

function holdsInstance(value: unknown, depth = 2): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (!/^(Object|Array|undefined)$/.test(Object.getPrototypeOf(value)?.constructor?.name)) return true;
  const members = Object.values(Object.getOwnPropertyDescriptors(value));
  return depth > 0 && members.some((member) => holdsInstance(member.value, depth - 1));
}

/** Whether a global is the project's and holds a live object, as after `globalThis.db ??= connect()`. */
export function isLiveGlobal(name: string): boolean {
  // A jsdom window keeps its own state under such names.
  if (PLATFORM.test(name) || ('_globalProxy' in globalThis && /^_[a-z]/.test(name))) return false;
  const { value, configurable } = Object.getOwnPropertyDescriptor(globalThis, name) ?? {};
  return configurable === true && holdsInstance(value);
}
