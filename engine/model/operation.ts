import type { RequestOperation } from './request.js';

/** A property key: a string, a well-known symbol (`Symbol.iterator`) or a registered one (`Symbol.for(…)`). */
export type Key = string | { readonly wellKnown: string } | { readonly registered: string };

/** Where an export lives: an entry module, relative to the package with `/`, and the keys that lead down from it. */
export interface ExportPath {
  readonly module: string;
  /** Empty for `module.exports` itself. An ES module's default export is `['default']`. */
  readonly path: readonly Key[];
}

/** A function outside the package's own code, which a double can replace. */
export type Place =
  /** A method of something that the package exports: `Note.findById`. */
  | { readonly in: 'export'; readonly of: ExportPath; readonly key: string }
  | { readonly in: 'global'; readonly key: string }
  /** A function of an imported module, or of what one gives: `execa`, `createTransport().sendMail`, `default`. */
  | { readonly in: 'module'; readonly module: string; readonly member: string };

/** Another member of what holds the export `of`. */
export const siblingOf = ({ module, path }: ExportPath, key: Key): ExportPath => ({ module, path: path.with(-1, key) });

/** One thing that a statement can do. It describes itself fully, so a sequence runs from nothing. */
export type Operation = Named &
  /** `a.b(...args)`, with `a` as `this`. */
  (
    | { readonly kind: 'call'; readonly of: ExportPath }
    /** `new A(...args)` */
    | { readonly kind: 'construct'; readonly of: ExportPath }
    /** `new (class extends A { stubs })(...args.slice(1))`. `args[0]` is an object of callbacks: the stubs. */
    | { readonly kind: 'subclass'; readonly of: ExportPath }
    /** `a.b`: an exported constant or a static getter. */
    | { readonly kind: 'read'; readonly of: ExportPath }
    /** `a.b = args[0]`: a setting on an export. */
    | { readonly kind: 'assign'; readonly of: ExportPath }
    /** `receiver.key(...args)` */
    | { readonly kind: 'method'; readonly key: Key }
    /** `receiver.key` */
    | { readonly kind: 'get'; readonly key: Key }
    /** `receiver.key = args[0]` */
    | { readonly kind: 'set'; readonly key: Key }
    /** `receiver(...args)`, or with `new` before it for a class that a function has made. */
    | { readonly kind: 'invoke'; readonly constructs?: true }
    /** `[...receiver]`, or with `async` the same by `for await`. */
    | { readonly kind: 'iterate'; readonly async?: true }
    /** `await receiver` */
    | { readonly kind: 'await' }
    /** `await once(receiver, args[0])`: the arguments of the next such event. */
    | { readonly kind: 'event' }
    /** `process.env[name] = args[0]`, a string, for the calls that follow. */
    | { readonly kind: 'environment'; readonly name: string }
    /** Puts the double `args[0]` at `place`, for the calls that follow. The result is that double. */
    | { readonly kind: 'double'; readonly place: Place }
    | RequestOperation
    /** `express().use(express.json(), receiver)`: an app for a router that is in none. */
    | { readonly kind: 'mount' }
    /** The server that loading the module has tried to start. */
    | { readonly kind: 'server'; readonly of: ExportPath }
    /** Runs the module as a script, with the arguments `args[0]` and the standard input `args[1]`. */
    | { readonly kind: 'command'; readonly of: ExportPath }
    /** Gives an `Output`, which keeps what the later statements print and exit with. */
    | { readonly kind: 'output' }
    /** Lets pending callbacks and timers run. */
    | { readonly kind: 'wait' }
    /** `args[0]`, given a name so that later statements and assertions can refer to it. */
    | { readonly kind: 'value' }
  );

interface Named {
  /** Unique, and as a person would write it: `parse`, `new Queue`, `Queue.from`, `Queue#push`, `Queue#size`. */
  readonly id: string;
  /** The class or type that it belongs to. Empty for a free function. */
  readonly owner: string;
}

/** What code that handles any statement needs to know of its kind of operation. */
export interface Traits {
  /** It acts on the result of an earlier statement. */
  readonly hasReceiver: boolean;
  readonly hasResult: boolean;
  /** It takes as many arguments as it is given. */
  readonly takesAnyArguments: boolean;
  /** To `drive` is to send a request or to run a script. */
  readonly does: 'call' | 'construct' | 'read' | 'write' | 'unpack' | 'arrange' | 'drive';
}

const TRAITS: Readonly<Record<Operation['kind'], Traits>> = {
  call: { does: 'call', hasReceiver: false, hasResult: true, takesAnyArguments: true },
  method: { does: 'call', hasReceiver: true, hasResult: true, takesAnyArguments: true },
  invoke: { does: 'call', hasReceiver: true, hasResult: true, takesAnyArguments: true },
  construct: { does: 'construct', hasReceiver: false, hasResult: true, takesAnyArguments: true },
  subclass: { does: 'construct', hasReceiver: false, hasResult: true, takesAnyArguments: false },
  read: { does: 'read', hasReceiver: false, hasResult: true, takesAnyArguments: false },
  get: { does: 'read', hasReceiver: true, hasResult: true, takesAnyArguments: false },
  assign: { does: 'write', hasReceiver: false, hasResult: false, takesAnyArguments: false },
  set: { does: 'write', hasReceiver: true, hasResult: false, takesAnyArguments: false },
  iterate: { does: 'unpack', hasReceiver: true, hasResult: true, takesAnyArguments: false },
  await: { does: 'unpack', hasReceiver: true, hasResult: true, takesAnyArguments: false },
  event: { does: 'unpack', hasReceiver: true, hasResult: true, takesAnyArguments: false },
  environment: { does: 'arrange', hasReceiver: false, hasResult: false, takesAnyArguments: false },
  double: { does: 'arrange', hasReceiver: false, hasResult: true, takesAnyArguments: false },
  route: { does: 'drive', hasReceiver: true, hasResult: true, takesAnyArguments: false },
  handler: { does: 'drive', hasReceiver: false, hasResult: true, takesAnyArguments: false },
  command: { does: 'drive', hasReceiver: false, hasResult: true, takesAnyArguments: false },
  mount: { does: 'arrange', hasReceiver: true, hasResult: true, takesAnyArguments: false },
  server: { does: 'arrange', hasReceiver: false, hasResult: true, takesAnyArguments: false },
  output: { does: 'arrange', hasReceiver: false, hasResult: true, takesAnyArguments: false },
  wait: { does: 'arrange', hasReceiver: false, hasResult: false, takesAnyArguments: false },
  value: { does: 'arrange', hasReceiver: false, hasResult: true, takesAnyArguments: false },
};

export const traitsOf = ({ kind }: Pick<Operation, 'kind'>): Traits => TRAITS[kind];

export const VALUE: Operation = { kind: 'value', id: '(value)', owner: '' };
export const WAIT: Operation = { kind: 'wait', id: '(wait)', owner: '' };

export function keyName(key: Key): string {
  if (typeof key === 'string') return key;
  return 'wellKnown' in key ? `[Symbol.${key.wellKnown}]` : `[Symbol.for('${key.registered}')]`;
}

/** The live property key that `key` stands for. */
export function propertyKey(key: Key): string | symbol {
  if (typeof key === 'string') return key;
  return 'wellKnown' in key ? (Reflect.get(Symbol, key.wellKnown) as symbol) : Symbol.for(key.registered);
}

/** The inverse of `propertyKey`. A symbol that a test could not name has no key. */
export function keyOf(property: string | symbol): Key | undefined {
  if (typeof property === 'string') return property;
  const registered = Symbol.keyFor(property);
  if (registered !== undefined) return { registered };
  const wellKnown = property.description?.replace(/^Symbol\./, '') ?? '';
  return Reflect.get(Symbol, wellKnown) === property ? { wellKnown } : undefined;
}
