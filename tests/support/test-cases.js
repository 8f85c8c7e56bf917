// Short ways to write down test cases of the model.

export const ref = (index) => ({ kind: 'ref', index });
export const array = (...items) => ({ kind: 'array', items });
export const object = (fields) => ({ kind: 'object', entries: Object.entries(fields) });
export const callback = (body = { does: 'return', value: undefined }) => ({ kind: 'callback', body });

/** Builders of statements on the exports of `module`. Each statement carries its step, for `testCase` to split off. */
export function statementsOn(module) {
  const at = (name) => ({ module, path: name.split('.') });
  const statement = (operation, args, type = 'Object', receiver = undefined) => ({
    operation,
    receiver,
    args,
    step: { type },
  });
  const onExport = (kind, name, args) =>
    statement({ kind, id: name, owner: name.includes('.') ? name.split('.')[0] : '', of: at(name) }, args);
  const onReceiver = (kind, receiver, id, args) =>
    statement({ kind, id, owner: id.split('#')[0], key: id.split('#')[1] }, args, 'Object', receiver);
  return {
    at,
    call: (name, ...args) => onExport('call', name, args),
    read: (name) => onExport('read', name, []),
    assign: (name, value) => onExport('assign', name, [value]),
    construct: (name, ...args) =>
      statement({ kind: 'construct', id: `new ${name}`, owner: name, of: at(name) }, args, name),
    subclass: (name, ...args) =>
      statement({ kind: 'subclass', id: `new ${name}`, owner: name, of: at(name) }, args, name),
    method: (receiver, id, ...args) => onReceiver('method', receiver, id, args),
    get: (receiver, id) => onReceiver('get', receiver, id, []),
    set: (receiver, id, value) => onReceiver('set', receiver, id, [value]),
    value: (value) => statement({ kind: 'value', id: '(value)', owner: '' }, [value]),
    other: (operation, receiver, ...args) =>
      statement({ id: `(${operation.kind})`, owner: '', ...operation }, args, 'Object', receiver),
  };
}

export const withStep = (statement, step) => ({ ...statement, step: { ...statement.step, ...step } });
export const awaited = (statement, ticks) => withStep(statement, { awaited: true, ticks });

/** `path` is written as `size`, `toArray()`, or an access of the model. */
function expects(root, expected, ...path) {
  const access = (step) => {
    if (typeof step !== 'string') return step;
    return step.endsWith('()') ? { kind: 'call', key: step.slice(0, -2) } : { kind: 'field', key: step };
  };
  return { observation: { root, path: path.map(access) }, expected };
}

export const equals = (root, value, ...path) => expects(root, { kind: 'equal', value }, ...path);

export function testCase(statements, assertions, more = {}) {
  const focus = statements.findLastIndex(
    ({ operation }) => !['wait', 'await', 'event', 'iterate'].includes(operation.kind),
  );
  return {
    sequence: statements.map(({ step: _, ...statement }) => statement),
    steps: statements.map(({ step }) => ({ parameters: [], ...step })),
    focus,
    file: statements.find(({ operation }) => operation.of).operation.of.module,
    assertions,
    ...more,
  };
}

/** Tests of tests/fixtures/printing/kit.js that pass, and between them use all of the model. */
export function kitTests(module = 'kit.js') {
  const { at, call, read, assign, construct, subclass, method, get, set, value, other } = statementsOn(module);
  const stack = (...items) => construct('Stack', array(...items));
  const file = (name, content) => ({ kind: 'file', name, content });
  const calls = { kind: 'calls' };
  const echoes = (input) => testCase([call('echo', input)], [equals(0, input)]);
  const isA = (input, of) => testCase([call('echo', input)], [expects(0, { kind: 'instance', of })]);
  return [
    testCase([stack(1, 2)], [equals(0, 2, 'size'), equals(0, array(1, 2), { kind: 'spread' })]),
    testCase([stack(1, 2, 3), method(0, 'Stack#pop')], [equals(0, array(1, 2), 'toArray()'), equals(1, 3)]),
    testCase(
      [stack(), withStep(method(0, 'Stack#push', 1), { type: 'Stack' }), method(1, 'Stack#pop')],
      [equals(2, 1)],
    ),
    testCase([stack(), method(0, 'Stack#push', 1)], [expects(1, { kind: 'same', index: 0 })]),
    testCase([stack(), method(0, 'Stack#pop')], [equals(0, 0, 'size')], {
      throws: { global: 'RangeError', message: 'empty' },
    }),
    testCase([stack(), method(0, 'Stack#pop')], [], { throws: { global: 'RangeError' } }),
    testCase([stack(), { ...method(0, 'Stack#push', 5), repeat: 3 }], [equals(0, array(5, 6, 7), 'toArray()')]),
    testCase([stack(), { ...method(0, 'Stack#push', 0), repeat: 11 }], [], { throws: { exported: at('StackError') } }),
    testCase([stack(1), set(0, 'Stack#items', array()), get(0, 'Stack#size')], [equals(2, 0)]),
    testCase(
      [stack(1), stack(2), withStep(method(0, 'Stack#concat', ref(1)), { type: 'Stack', parameters: ['other'] })],
      [
        expects(2, { kind: 'distinct', index: 0 }),
        expects(2, { kind: 'instance', of: at('Stack') }),
        equals(2, object({ items: array(1, 2) }), { kind: 'fields' }),
      ],
    ),
    testCase(
      [stack('a'), value(callback()), withStep(method(0, 'Stack#each', ref(1)), { parameters: ['visit'] })],
      [equals(1, array(array('a', 0)), calls)],
    ),
    testCase([assign('Stack.limit', 0), stack(), method(1, 'Stack#push', 1)], [], {
      isolation: 'restore',
      throws: { exported: at('StackError'), message: 'full' },
    }),
    testCase([read('Stack.limit')], [equals(0, 10)]),
    testCase(
      [subclass('Shape', object({ area: callback({ does: 'return', value: 4 }) })), method(0, 'Shape#describe')],
      [equals(1, 'area 4')],
    ),
    testCase([call('register', 'a')], [equals(0, 1)], { isolation: 'fresh' }),
    testCase([call('register', 'b')], [equals(0, 1)], { isolation: 'fresh' }),
    testCase([call('sine', 1)], [expects(0, { kind: 'close', value: 0.84147098480789 })]),
    testCase([call('now')], [equals(0, Date.UTC(2024, 0, 15, 12))], { effects: ['clock'] }),
    testCase([call('roll')], [equals(0, 42)], { effects: ['random'] }),
    testCase([call('mode')], [equals(0, "it's a test")]),
    testCase([call('greet', 'you')], [equals(0, 'hello you')], { effects: ['prints'] }),
    testCase([call('raise', 'text')], [], { throws: { value: 'text' } }),
    testCase([awaited(call('fail', 'no'))], [], { throws: { global: 'TypeError', message: 'no' } }),
    testCase([awaited(call('delay', 30_000, 'done'), [30_000])], [equals(0, 'done')], { effects: ['clock'] }),
    testCase([awaited(call('timeout', 50), [50])], [], {
      effects: ['clock'],
      throws: { exported: at('StackError'), message: 'late' },
    }),
    testCase(
      [{ ...call('delay', 5, 1), held: true }, call('echo', 2), awaited(other({ kind: 'await' }, 0), [5])],
      [equals(2, 1)],
      { effects: ['clock'], focus: 0 },
    ),
    testCase(
      [value(callback()), call('later', ref(0), 100), withStep(other({ kind: 'wait' }), { ticks: [100] })],
      [equals(0, array(array('ring')), calls)],
      { effects: ['clock'] },
    ),
    testCase([call('read', file('in/a.txt', 'text'), { kind: 'done' })], [equals(0, 'text')]),
    testCase([call('read', file('absent.txt'), { kind: 'done' })], [], { throws: { global: 'Error', code: 'ENOENT' } }),
    testCase(
      [value(file('out.txt')), call('save', ref(0), 'saved'), other({ kind: 'wait' })],
      [equals(0, 'saved', { kind: 'content' })],
    ),
    testCase([call('ticker'), other({ kind: 'event' }, 0, 'tick')], [equals(1, 1, { kind: 'field', key: 0 })]),
    testCase([call('count', 2), other({ kind: 'iterate', async: true }, 0)], [equals(1, array(0, 1))]),
    testCase([call('echo', { kind: 'iterator', items: [1] }), other({ kind: 'iterate' }, 0)], [equals(1, array(1))]),
    testCase(
      [call('echo', callback({ does: 'echo', position: 1 })), other({ kind: 'invoke' }, 0, 1, 2)],
      [equals(1, 2)],
      { focus: 0 },
    ),
    testCase(
      [call('echo', callback({ does: 'throw', message: 'x' }))],
      [expects(0, { kind: 'typeof', type: 'function' })],
    ),
    ...[
      Number.NaN,
      -0,
      undefined,
      2n ** 70n,
      1e21,
      Math.PI,
      Number('3.1416'),
      '`\u0024{a}` */ \u2028 \0 \ud800 "\' # SKIP',
    ].map(echoes),
    echoes({
      kind: 'object',
      entries: [
        ['__proto__', 1],
        ['a-b', { kind: 'date', time: 86_400_000 }],
      ],
    }),
    echoes({ kind: 'object', entries: [['a', 1]], bare: true }),
    echoes({ kind: 'map', entries: [[1, { kind: 'set', items: [2] }]] }),
    echoes({ kind: 'date', time: Number.NaN }),
    echoes({ kind: 'regexp', source: '^a\\/b', flags: 'gi' }),
    echoes({ kind: 'regexp', source: '\\x00  \\-', flags: '' }),
    echoes({ kind: 'bytes', type: 'Buffer', items: [104, 105] }),
    isA({ kind: 'url', href: 'https://example.com/' }, 'URL'),
    testCase([call('echo', { kind: 'stream', items: ['a'] })], [equals(0, true, 'readable')]),
  ];
}
