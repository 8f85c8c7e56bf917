import { camelCase } from '../../code/names.js';
import { nodesIn } from '../../code/uses.js';
import type { Dialect } from '../../dialects/dialect.js';
import { isDouble } from '../../model/double.js';
import type { HintedTest } from '../../model/print-hints.js';
import { isNode, type Value, walk } from '../../model/value.js';
import { type Body, layOut } from './body.js';
import type { FileScope } from './file-scope.js';

/** A test taken apart into the data that a row of a table can hold, and the code around it. */
export interface Row {
  /** `CELL` marks where each cell goes. */
  readonly body: Body;
  readonly cells: readonly Cell[];
}

export interface Cell {
  readonly code: string;
  /** What to call its column. */
  readonly wish: string;
}

/** Printed literals escape these characters, so they stand for nothing else. */
export const CELL = /\ue000(\d+)\ue001/g;
/** What can be built before any test runs. */
const DATA = /^(ref|export|symbol|array|object|map|set|date|regexp|bytes|error|url|web|callback)$/;
/** What keeps its type, or needs none, under `as const`. */
const TYPED_DATA = /^(ref|export|object|date|regexp|bytes|url|web)$/;

/** With `deep`, even a primitive is compared as a structure is, so that the two can share a table. */
export function rowOf(test: HintedTest, file: FileScope, deep: boolean): Row | undefined {
  if (test.isolation === 'fresh' || test.utc || test.untabled) return undefined;
  const { dialect, style } = file;
  const cells: Cell[] = [];
  const mark = (code: string, wish: string) => `\ue000${cells.push({ code, wish }) - 1}\ue001`;
  const isData = (value: Value): boolean => {
    let fits = true;
    walk(value, (part) => {
      if (!isNode(part)) return;
      // A double belongs to its test, whose context may make it.
      fits &&= (style.typescript ? TYPED_DATA : DATA).test(part.kind) && !isDouble(part);
      if (part.kind === 'ref')
        fits &&=
          nodesIn(test.sequence[part.index]!.args, 'ref').length === 0 && isData(test.sequence[part.index]!.args[0]);
    });
    return fits;
  };
  const holdsResults = test.assertions.some(
    ({ expected }) => 'index' in expected || (expected.kind === 'equal' && nodesIn([expected.value], 'ref').length > 0),
  );
  const expected = (code: string, actual: string) => {
    const member = /\.(?:to|get)?(\w+)(\(\))?$/.exec(actual)?.[1];
    return holdsResults
      ? code
      : mark(code, member && test.assertions.length > 1 ? camelCase(`expected ${member}`) : 'expected');
  };
  const marking: Dialect = {
    ...dialect,
    same: (scope, actual, code) =>
      (!holdsResults && (deep || code === 'NaN') && !namesExport(test) ? dialect.equal : dialect.same)(
        scope,
        actual,
        expected(code, actual),
      ),
    equal: (scope, actual, code) => dialect.equal(scope, actual, expected(code, actual)),
    throws(scope, action, error, rejects) {
      const matcher = dialect.matcher(scope, error);
      return dialect.throws(scope, action, matcher ? { type: mark(matcher, 'error') } : error, rejects);
    },
  };
  const cell = (value: Value, code: string, name: string) =>
    isData(value) ? mark(code, camelCase(name) || 'input') : code;
  const body = layOut(test, { scope: file.open(), lines: [], awaits: false }, marking, { wrap: true, cell });
  return { body, cells };
}

/** An export is expected by identity, which a deep comparison would not check. */
function namesExport({ assertions }: HintedTest): boolean {
  return assertions.some(
    ({ expected }) => expected.kind === 'equal' && isNode(expected.value) && expected.value.kind === 'export',
  );
}
