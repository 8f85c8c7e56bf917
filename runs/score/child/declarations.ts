import type { Declaration } from './protocol.js';
import { createStallGuard } from './stalls.js';

export type Body = (this: unknown, ...args: unknown[]) => unknown;

/** A test or a hook, with what its runner last passed to it. */
export interface Step {
  readonly body: Body;
  self?: unknown;
  args?: readonly unknown[];
}

export interface Test extends Required<Step> {
  readonly title: string;
  /** In the order in which they run. */
  readonly before: readonly Step[];
  readonly after: readonly Step[];
}

export interface Observer {
  /** A hook that prepares the next test is about to run. */
  prepare(): void;
  /** Must run the body as its runner would, and give what that gives. */
  run(test: Test): unknown;
  /** Logs what has not been logged yet. */
  save(): void;
  /** Set while declaring a test would disturb the runner. */
  readonly isRepeating?: boolean;
}

interface Group {
  readonly outer?: Group;
  readonly before: Step[];
  readonly after: Step[];
}

/** The function that marked test files pass their arguments through. It puts `observer` around each body. */
export function watchDeclarations(observer: Observer) {
  const files = new Map<string, Group>();
  const guard = createStallGuard();
  let current: Group | undefined;

  const wrappers: Record<Declaration, (body: Body, group: Group, title: string) => Body> = {
    group: (body, outer) =>
      function (...args) {
        const was = current;
        current = { outer, before: [], after: [] };
        try {
          return body.apply(this, args);
        } finally {
          current = was;
        }
      },
    before: (body, { before }) => hook(body, before, observer.prepare),
    after: (body, { after }) => hook(body, after),
    test: (body, group, title) =>
      function (...args) {
        const groups: Group[] = [];
        for (let own: Group | undefined = group; own; own = own.outer) groups.push(own);
        const after = groups.flatMap((own) => own.after);
        const before = groups.reverse().flatMap((own) => own.before);
        return observer.run({ title, body, self: this, args, before, after });
      },
  };

  return (file: string, kind: Declaration, ...args: unknown[]): unknown[] => {
    const at = args.findLastIndex((arg) => typeof arg === 'function');
    const isTitled = typeof args[0] === 'string' || kind === 'before' || kind === 'after';
    const isLast = args.slice(at + 1).every((arg) => typeof arg === 'number');
    if (at < 0 || !isTitled || !isLast) return args;
    if (observer.isRepeating) throw new Error('A test that declares others cannot be repeated');
    if (!files.has(file)) files.set(file, { before: [], after: [] });
    const body = args[at] as Body;
    const guarded: Body = function (...given) {
      // A mutant that stalls has a time limit of its own.
      return observer.isRepeating ? body.apply(this, given) : guard(file, () => body.apply(this, given));
    };
    const inner = kind === 'group' ? body : like(body, guarded);
    return args.with(at, like(body, wrappers[kind](inner, current ?? files.get(file)!, String(args[0]))));
  };
}

/** Runners tell from a body's length and text whether it takes a callback, and which fixtures it wants. */
function like(body: Body, wrapper: Body): Body {
  return Object.defineProperties(wrapper, { length: { value: body.length }, toString: { value: () => String(body) } });
}

function hook(body: Body, steps: Step[], announce?: () => void): Body {
  const step: Step = { body };
  steps.push(step);
  return function (...args) {
    announce?.();
    Object.assign(step, { self: this, args });
    return body.apply(this, args);
  };
}
