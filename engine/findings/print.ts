import type { PrintedCalls } from '../code/calls.js';
import { printMember, printPrimitive, printString } from '../code/literals.js';
import type { Demand, Finding } from '../model/finding.js';
import { type CustomTest, printCustomFile } from '../print/file.js';
import type { Style } from '../print/suite/style.js';

/** How long the test of a hang waits. Its input is small, so a fixed version needs a tiny part of this. */
export const HANG_LIMIT_MS = 500;

const REFUSAL = '// To refuse the input on purpose is a fix too.';

/** The laws have what they expect for a title. */
const TITLES: Partial<Record<Finding['kind'], string>> = {
  'internal error': 'does not trip over its input',
  'uncaught error': 'lets the caller catch its errors',
  hang: 'comes to an end',
  'stack overflow': 'does not overflow the stack',
  pollution: 'leaves the built-ins alone',
  'wrong type': 'returns what it declares',
};

export function printFindingFile(finding: Finding, comments: readonly string[], style: Style): string {
  return printCustomFile({ ...testOf(finding, HANG_LIMIT_MS), comments }, style);
}

/** The test that fails while the finding holds, and passes under any reasonable fix. */
export function testOf(finding: Finding, hangLimitMs: number): CustomTest {
  const { demand, operation, expected } = finding;
  return {
    comments: [],
    group: operation,
    title: TITLES[finding.kind] ?? expected.replace(/^it /, ''),
    calls: finding,
    observed: observedBy(finding),
    keepLast: demand.kind === 'answers',
    check: (calls) => ({ lines: printChecks(finding, calls), async: calls.last?.awaited }),
    enclose: (lines, calls) => enclose(demand, lines, calls, hangLimitMs),
  };
}

/** The statements whose results the demand is about. */
export function observedBy({ demand, sequence: { length } }: Finding): number[] {
  if (demand.kind === 'transitive') return [length - 3, length - 2, length - 1];
  return 'at' in demand ? [demand.at] : 'one' in demand ? [demand.one, demand.other] : [];
}

function printChecks(finding: Finding, calls: PrintedCalls): string[] {
  const { demand } = finding;
  const [a, b, c] = observedBy(finding).map(calls.around.result);
  const assert = (name: string, ...args: (string | undefined)[]) =>
    `${calls.around.scope.imported('node:assert')}.${name}(${args.join(', ')});`;
  switch (demand.kind) {
    case 'answers': {
      const { code, awaited, isExpression } = calls.last!;
      const run = (action: string) =>
        awaited
          ? `await ${assert('doesNotReject', `async () => ${action}`)}`
          : assert('doesNotThrow', `() => ${action}`);
      if (demand.not.length === 0 || !isExpression)
        return [run(`{ ${awaited && isExpression ? 'await ' : ''}${code} }`)];
      const result = calls.declare('result', 'answer');
      const checks = demand.not.map((value) => assert('notStrictEqual', result, printPrimitive(value)));
      return [`let ${result};`, run(`{ ${result} = ${awaited ? 'await ' : ''}${code}; }`), ...checks];
    }
    case 'is':
      return [assert('strictEqual', demand.value === 0 ? `Math.abs(${a})` : a, printPrimitive(demand.value))];
    case 'served': {
      const { operation } = finding.sequence[demand.at]!;
      const status = `${a}.${operation.kind === 'handler' && operation.takes.endsWith('event') ? 'statusCode' : 'status'}`;
      return [assert('ok', `${status} < 500`, `\`the status is \${${status}}\``)];
    }
    case 'whole':
      return [assert('ok', `Number.isInteger(${a}) && ${a} >= 0`, `\`the size is \${${a}}\``)];
    case 'dense':
      return [assert('strictEqual', `Array.from(${a}).indexOf(undefined)`, '-1')];
    case 'counts':
      return [assert('strictEqual', a, `${b}.length`)];
    case 'empty':
      return [assert('strictEqual', b, `${a} === 0`)];
    case 'has':
      return [assert('strictEqual', b, `${a}.includes(${printPrimitive(demand.value)})`)];
    case 'item':
      return [assert('strictEqual', b, `${a}[${printPrimitive(demand.value)}]`)];
    case 'not-typed':
      if (demand.type === 'null' || demand.type === 'undefined') return [assert('notStrictEqual', a, demand.type)];
      return [assert('notStrictEqual', `typeof ${a}`, printString(demand.type))];
    case 'equal':
      return [assert('deepStrictEqual', a, b)];
    case 'alike':
      return [assert('deepStrictEqual', `structuredClone(${a})`, `structuredClone(${b})`)];
    case 'members':
      return [assert('deepStrictEqual', `${a}.toSorted()`, `${b}.toSorted()`)];
    case 'read':
      return [
        assert('doesNotThrow', `() => ${demand.reader}(${a})`),
        assert('deepStrictEqual', `${demand.reader}(${a})`, b),
      ];
    case 'signed':
      return [assert('strictEqual', b, `${a} ${demand.sign} 0`)];
    case 'opposite':
      return [assert('strictEqual', `Math.sign(${a}) + Math.sign(${b})`, '0')];
    case 'transitive':
      if (demand.relation === 'equality') return [`if (${a} && ${b}) ${assert('ok', c)}`];
      return [`if (${a} <= 0 && ${b} <= 0) ${assert('ok', `${c} <= 0`)}`];
    // `enclose` makes these checks.
    case 'survives':
    case 'ends':
    case 'contained':
    case 'untouched':
      return [];
  }
}

function enclose(demand: Demand, lines: readonly string[], calls: PrintedCalls, hangLimitMs: number): string[] {
  const { scope } = calls.around;
  const assert = () => scope.imported('node:assert');
  const forgive = (own: readonly string[]) => ['try {', ...own, '} catch {', REFUSAL, '}'];
  const catching = (check: (error: string) => string) => {
    const error = calls.declare('error', 'thrown');
    return ['try {', ...lines, `} catch (${error}) {`, REFUSAL, check(error), '}'];
  };
  switch (demand.kind) {
    case 'contained':
      // The last line waits. An error that comes then, from a timer or a promise, fails the test.
      return [
        ...forgive(lines.slice(0, -1)),
        '',
        '// The test runner fails a test that leaves an error uncaught.',
        lines.at(-1)!,
      ];
    case 'survives':
      return catching(
        (error) => `${assert()}.ok(!String(${error}).includes(${printString(demand.phrase)}), ${error});`,
      );
    case 'ends': {
      const run = calls.declare('run', 'calls');
      const limited = `${scope.imported('node:vm', 'runInNewContext')}('${run}()', { ${run} }, { timeout: ${hangLimitMs} });`;
      return [
        `const ${run} = () => {`,
        ...forgive(lines),
        '};',
        '',
        '// Only this kind of time limit can stop a loop.',
        limited,
      ];
    }
    case 'untouched': {
      const { holder, key, existed } = demand;
      const look = `Object.getOwnPropertyDescriptor(${holder}, ${printString(key)})`;
      const [before, after] = [calls.declare('before'), calls.declare('after')];
      const undo = existed
        ? `Object.defineProperty(${holder}, ${printString(key)}, ${before});`
        : `delete ${holder}${printMember(key)};`;
      const check = `${assert()}.deepStrictEqual(${after}, ${existed ? before : 'undefined'});`;
      return [
        ...(existed ? [`const ${before} = ${look};`] : []),
        ...forgive(lines),
        `const ${after} = ${look};`,
        undo,
        '',
        check,
      ];
    }
    default:
      return catching((error) => `if (${error} instanceof ${assert()}.AssertionError) throw ${error};`);
  }
}
