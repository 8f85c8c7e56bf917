import t from 'tap';
import { schemaExamplesOf } from '../../analyzers/schemas/examples.js';
import { indexFile } from '../../analyzers/syntax/bindings.js';
import { printValue } from '../../engine/code/values.js';
import { sourceFile } from '../support/instrumented.js';

for (const [code, ...expected] of [
  [
    "z.object({ name: z.string().min(6), role: z.enum(['user', 'admin']), tags: z.array(z.number().max(1)) })",
    "{ name: 'namexx', role: 'user', tags: [1] }",
  ],
  ['Joi.object().keys({ id: Joi.string().custom(objectId) })', "{ id: '507f1f77bcf86cd799439011' }"],
  [
    "x = { properties: { to: { type: 'string', format: 'email' }, age: { type: 'integer', minimum: 18 } } }",
    "{ to: 'ann@example.com', age: 19 }",
  ],
  ["route(body('mail').isEmail(), body('pin').isLength({ min: 5 }))", "{ mail: 'ann@example.com', pin: 'pinxx' }"],
  ["decorate([IsBoolean()], Dto.prototype, 'done'); decorate([IsInt()], Dto.prototype, 'n')", '{ done: true, n: 2 }'],
  ['x = { total: sum(a).round(), first: items.at(0) }'],
]) {
  t.strictSame(
    schemaExamplesOf([indexFile(sourceFile(code))]).map((example) => printValue(example)),
    expected,
    code,
  );
}
