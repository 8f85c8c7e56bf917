import { decode } from '../../../engine/model/codec.js';
import { canonical } from '../../stored/canonical.js';
import type { TestRecord } from '../manifest.js';

/** An index into the parts, and the values that go with that part. */
type Use = readonly [part: number, ...values: unknown[]];
type Row = readonly [fingerprint: string, title: string, part: number, statements: Use[], assertions: Use[]];

/** Tests differ mostly in their values. All else is said once, in `parts`. */
export interface Packed {
  readonly parts: readonly object[];
  readonly tests: readonly Row[];
}

export function packTests(records: readonly TestRecord[]): Packed {
  const indexes = new Map<string, number>();
  const indexOf = (part: object): number => {
    if (!indexes.has(canonical(part))) indexes.set(canonical(part), indexes.size);
    return indexes.get(canonical(part))!;
  };
  const tests = records.map(({ fingerprint, title, uncertain, test }): Row => {
    const { sequence, steps, assertions, ...rest } = test;
    return [
      fingerprint,
      title,
      indexOf({ ...rest, uncertain }),
      sequence.map(({ args, ...statement }, at) => [indexOf({ ...statement, step: steps[at] }), ...args]),
      assertions.map(({ expected, ...assertion }) =>
        expected.kind === 'equal' ? [indexOf(assertion), expected.value] : [indexOf({ ...assertion, expected })],
      ),
    ];
  });
  return { parts: [...indexes.keys()].map((text) => decode<object>(text)), tests };
}

/** The inverse of `packTests`. What it gives has yet to be checked. */
export function unpackTests({ parts, tests }: Packed): unknown[] {
  const partAt = (index: number) => (parts[index] ?? {}) as Record<string, unknown>;
  return tests.map(([fingerprint, title, index, statements, assertions]) => {
    const { uncertain, ...rest } = partAt(index);
    const test = {
      ...rest,
      sequence: statements.map(([part, ...args]) => ({ ...partAt(part), args })),
      steps: statements.map(([part]) => partAt(part).step),
      assertions: assertions.map(([part, value]) => ({ expected: { kind: 'equal', value }, ...partAt(part) })),
    };
    return { fingerprint, title, test, ...(uncertain !== undefined && { uncertain }) };
  });
}
