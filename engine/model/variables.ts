import type { Sequence, Statement } from './sequence.js';

/** Variables that Node, a test runner or the system acts on, or that say where files and programs are. */
const RESERVED =
  /^(NODE_(?!ENV$)\w+|(UV|LD|DYLD|LC|OPENSSL|JEST|VITEST|TAP|MOCHA|XDG|FOSSICK)(_\w*)?|TZ|LANG|LANGUAGE|PATH|PWD|HOME|USERPROFILE|(LOCAL)?APPDATA|TMP|TMPDIR|TEMP)$/i;

/** Whether a test may set the environment variable `name`. */
export function isSettable(name: string): boolean {
  const isAskedOfAnyObject = name in Object.prototype || name === 'then' || name === 'toJSON';
  return /^[A-Za-z]\w*$/.test(name) && !RESERVED.test(name) && !isAskedOfAnyObject;
}

/** `process.env[name] = value` */
export function setting(name: string, value: string): Statement {
  return { operation: { kind: 'environment', name, id: `process.env.${name}=`, owner: '' }, args: [value] };
}

export const setsVariables = (sequence: Sequence): boolean =>
  sequence.some(({ operation }) => operation.kind === 'environment');

/** The variables that `sequence` sets, each with its last value. */
export function variablesOf(sequence: Sequence): Map<string, string> {
  return new Map(
    sequence.flatMap(({ operation, args }) =>
      operation.kind === 'environment' ? [[operation.name, String(args[0])] as const] : [],
    ),
  );
}
