import type { RuntimeType } from '../catalog/method.js';
import { reindexed } from '../model/reindex.js';
import type { Sequence, Statement } from '../model/sequence.js';
import type { Random } from '../random.js';

/** A sequence that has run, with the type of each result. */
export interface Typed {
  readonly sequence: Sequence;
  readonly types: readonly (RuntimeType | undefined)[];
}

/** How to make an object again: run the sequence, and take the result at `index`. */
export interface Recipe extends Typed {
  readonly index: number;
}

/** A sequence being put together. */
export class Draft {
  readonly statements: Statement[];
  readonly types: (RuntimeType | undefined)[];

  /** Starts from the first `length` statements of `base`. */
  constructor(
    readonly base?: Typed,
    length = base?.sequence.length,
  ) {
    this.statements = base ? base.sequence.slice(0, length) : [];
    this.types = base ? base.types.slice(0, this.statements.length) : [];
    while (this.types.length < this.statements.length) this.types.push(undefined);
  }

  push(statement: Statement, type?: RuntimeType): number {
    this.types.push(type);
    return this.statements.push(statement) - 1;
  }

  /** Appends the recipe's statements, and returns where its object is. */
  adopt({ sequence, types, index }: Recipe): number {
    const offset = this.statements.length;
    const move = (reference: number) => reference + offset;
    for (let i = 0; i < sequence.length; i++)
      this.push(offset === 0 ? sequence[i]! : reindexed(sequence[i]!, move), types[i]);
    return offset + index;
  }

  /**
   * Appends the statements of `base` from `from` on. The draft began as a prefix of `base`, and its last statement
   * stands for the one before `from` if `replaces`.
   */
  resume(base: Typed, from: number, replaces: boolean): Sequence {
    const shift = this.statements.length - from;
    const first = replaces ? from - 1 : from;
    const move = (reference: number) => (reference >= first ? reference + shift : reference);
    for (let i = from; i < base.sequence.length; i++) {
      this.push(shift === 0 ? base.sequence[i]! : reindexed(base.sequence[i]!, move), base.types[i]);
    }
    return this.statements;
  }

  /** A result so far whose type `fits`, or -1. */
  find(random: Random, fits: (type: RuntimeType) => boolean): number {
    let found = -1;
    let count = 0;
    for (let i = 0; i < this.types.length; i++) {
      const type = this.types[i];
      if (type && fits(type) && (count++ === 0 || random.below(count) === 0)) found = i;
    }
    return found;
  }
}
