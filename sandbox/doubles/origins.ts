import { memberOf } from '../isolation/views.js';
import { isObject } from '../probes/values.js';

interface Origin {
  readonly module: string;
  readonly member: string;
}

/** Of each load, as a module that loads again makes its clients again. */
const MOST_KEPT = 8;

/** Remembers which function of which module made an object, so that a test can name the object's methods. */
export class Origins {
  private readonly origins = new WeakMap<object, Origin>();
  private readonly atLoad = new Map<string, Map<string, object[]>>();

  add(module: string, member: string, object: object, isLoading: boolean): void {
    if (!this.origins.has(object)) this.origins.set(object, { module, member });
    if (!isLoading) return;
    const members = this.atLoad.get(module) ?? new Map<string, object[]>();
    const known = members.get(member) ?? [];
    // The first are those of the copy that most sequences run on.
    if (!known.includes(object)) known.splice(MOST_KEPT, known.length < 2 * MOST_KEPT ? 0 : 1);
    this.atLoad.set(module, members.set(member, known.includes(object) ? known : [...known, object]));
  }

  /** The objects that `module` handed over while the subject loaded. */
  *loaded(module: string): Generator<[object: object, member: string]> {
    for (const [member, objects] of this.atLoad.get(module) ?? []) for (const object of objects) yield [object, member];
  }

  /** Also finds a part of a client, such as `stripe.charges`. */
  of(object: object): Origin | undefined {
    const known = this.origins.get(object);
    if (known) return known;
    for (const module of this.atLoad.keys()) {
      for (const [holder, member] of this.loaded(module)) {
        const found = member.endsWith('()') && wayTo(object, holder, member, 2);
        if (found) return { module, member: found };
      }
    }
    return undefined;
  }
}

function wayTo(wanted: object, holder: object, member: string, depth: number): string | undefined {
  for (const key of Object.keys(holder).filter((name) => /^[a-z]\w*$/.test(name))) {
    const part: unknown = Reflect.getOwnPropertyDescriptor(holder, key)?.value;
    if (part === wanted) return memberOf(member, key);
    const found = depth > 1 && isObject(part) && wayTo(wanted, part, memberOf(member, key), depth - 1);
    if (found) return found;
  }
  return undefined;
}
