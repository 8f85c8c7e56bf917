import path from 'node:path';
import t from 'tap';
import { describeType } from '../../analyzers/types/describe.js';
import { factsOf, functionNamed, typesOf } from './sources.js';

t.test('JSDoc', async (t) => {
  const facts = await factsOf(`
    /**
     * @typedef {Object} Point
     * @property {number} x
     * @property {string} [label]
     */
    class Shape {
      /** @param {!Array.<Point>} points @param {function(number): boolean=} keep */
      constructor(points, keep) {}
    }
    /**
     * @param {?Shape|'none'} shape
     * @param {Object} [options]
     * @param {string} [options.separator=]
     * @param {Object<string, int>} options.widths
     * @param {...number} rest
     * @returns {Promise<string>}
     * @api private
     */
    // a linter's directive
    exports.draw = function (shape, options, ...rest) {};
    /** @param {not a << type} a */
    function broken(a) {}`);
  const draw = functionNamed(facts, 'draw');
  t.strictSame(typesOf(draw, 'declared'), [
    'Shape | null | "none"',
    '{ separator?: string, widths: { [key]: number } }',
    'number',
  ]);
  t.equal(describeType(draw.returns), 'Promise<string>');
  t.equal(draw.internal, true);
  t.strictSame(typesOf(functionNamed(facts, 'Shape'), 'declared'), ['Point[]', '(number) => boolean']);
  t.equal(functionNamed(facts, 'Shape').parameters[1].optional, true);
  t.equal(describeType(facts.types.Point), '{ x: number, label?: string }');
  t.strictSame(typesOf(functionNamed(facts, 'broken'), 'declared'), ['unknown']);
});

t.test('declares what wrappers and factories make', async (t) => {
  const { declarations } = await factsOf(`
    const curry = (f) => (...args) => f(...args);
    const repeat = curry((text, times) => text.repeat(times));
    /** @param {number} value @param {number} [digits] */
    const floor = makeRounder((scaled) => scaled | 0);
    const table = makeTable('x');`);
  t.strictSame(
    declarations.map(({ name }) => name),
    ['repeat', 'floor'],
  );
  t.match(declarations[1].overloads[0].parameters, [{ name: 'value' }, { name: 'digits', optional: true }]);
  t.strictSame(typesOf(declarations[0].overloads[0], 'used'), ['string', 'number']);
  t.strictSame(typesOf(declarations[1].overloads[0], 'declared'), ['number', 'number']);
});

t.test('examples', async (t) => {
  const readme = [
    '```sh\ninstall("no")\n```',
    "```js\nconst lib = require('lib');\nconst text = '1.2.3';\nconsole.log(lib.parse(text, { loose: true }, cb));\n```",
    '```\n> new Queue([1, -2]) => Queue { ... }\nlib.at(new Date(2020, 0, 2)) ...\n```',
    "Or call `lib.clean(' v1 ')`.",
  ];
  const root = t.testdir({ 'README.md': readme.join('\n\n').replaceAll('\n', '\r\n') });
  const code = '/**\n * @example\n * pad("x", 4);\n * // => "x   "\n * @since 1\n */\nfunction pad() {}';
  const facts = await factsOf(code, { readme: path.join(root, 'README.md') });
  t.strictSame(facts.examples, [
    { callee: 'parse', args: ['1.2.3', { kind: 'object', entries: [['loose', true]] }, undefined] },
    { callee: 'Queue', args: [{ kind: 'array', items: [1, -2] }] },
    { callee: 'Date', args: [2020, 0, 2] },
    { callee: 'at', args: [{ kind: 'date', time: Date.UTC(2020, 0, 2) }] },
    { callee: 'clean', args: [' v1 '] },
    { callee: 'pad', args: ['x', 4] },
  ]);
  t.ok(facts.constants.strings.some(({ value }) => value === '1.2.3'));
});
