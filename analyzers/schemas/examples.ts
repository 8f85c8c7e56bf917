import type { AnyNode, ObjectExpression } from 'acorn';
import { encode } from '../../engine/model/codec.js';
import type { Entry, Value } from '../../engine/model/value.js';
import { keyOf, lastNameOf, stringOf, unwrap } from '../../engine/syntax/nodes.js';
import type { IndexedFile } from '../syntax/bindings.js';
import { exampleFor, isSchema, type Rule } from './rules.js';

type Fields = Map<string, Rule[]>;

const MOST_EXAMPLES = 300;

/**
 * An object that each validation schema of the subject accepts. Schemas are known by their form: fields that are chains
 * of calls, JSON Schema, decorated classes, and lists of chains that each name a field.
 */
export function schemaExamplesOf(files: readonly IndexedFile[]): Value[] {
  const examples = new Map<string, Value>();
  for (const { routines } of files) {
    const nodes = routines.flatMap((routine) => routine.nodes);
    const literals = nodes.map((node) => (node.type === 'ObjectExpression' ? fieldsOf(node) : listedFields(node)));
    for (const fields of [...literals, ...decoratedFields(nodes)]) {
      const example = exampleOf(fields);
      if (example) examples.set(encode(example), example);
    }
  }
  return [...examples.values()].slice(0, MOST_EXAMPLES);
}

function exampleOf(fields: Fields): Value {
  const known = [...fields].filter(([, rules]) => isSchema(rules));
  const entries = known.map(([name, rules]): Entry => [name, exampleFor(name, rules)]);
  return entries.length > 0 && 2 * entries.length >= fields.size ? { kind: 'object', entries } : undefined;
}

function propertiesOf({ properties }: ObjectExpression): [string, AnyNode][] {
  return properties.flatMap((property): [string, AnyNode][] => {
    const key = property.type === 'Property' ? keyOf(property) : undefined;
    return key === undefined || property.type !== 'Property' ? [] : [[key, property.value]];
  });
}

function fieldsOf(object: ObjectExpression): Fields {
  return new Map(propertiesOf(object).map(([key, value]) => [key, rulesOf(value)]));
}

/** `[body('email').isEmail(), …]`, in an array or among the arguments of a route. */
function listedFields(node: AnyNode): Fields {
  const items = node.type === 'ArrayExpression' ? node.elements : node.type === 'CallExpression' ? node.arguments : [];
  const fields: Fields = new Map();
  for (const item of items) {
    let root: AnyNode | null = item;
    while (root?.type === 'CallExpression' && root.callee.type === 'MemberExpression') root = root.callee.object;
    if (root?.type !== 'CallExpression' || !/^(body|check|query)$/.test(lastNameOf(root.callee) ?? '')) continue;
    const field = stringOf(root.arguments[0]);
    if (field) fields.set(field, [{ name: 'string', args: [] }, ...rulesOf(item!)]);
  }
  return fields;
}

/** Compilers turn each decorated property into `decorate([IsEmail()], Class.prototype, 'email', …)`. */
function decoratedFields(nodes: readonly AnyNode[]): Fields[] {
  const classes = new Map<string, Fields>();
  for (const node of nodes) {
    const [decorators, holder, key] = node.type === 'CallExpression' ? node.arguments : [];
    const field = stringOf(key);
    if (decorators?.type !== 'ArrayExpression' || holder?.type !== 'MemberExpression' || field === undefined) continue;
    const name = lastNameOf(holder.object) ?? '';
    const rules = decorators.elements.flatMap((element) => (element ? rulesOf(element) : []));
    classes.set(name, (classes.get(name) ?? new Map()).set(field, rules));
  }
  return [...classes.values()];
}

/** Each call in `z.string().min(3)`, or each keyword in `{ type: 'string', minLength: 3 }`. */
function rulesOf(given: AnyNode): Rule[] {
  const node = unwrap(given);
  if (node.type === 'ObjectExpression') {
    const properties = propertiesOf(node);
    if (!properties.some(([key, value]) => (key === 'type' && stringOf(value)) || key === 'enum')) return [];
    return properties.map(([key, value]) => {
      if (key === 'type' || key === 'format') return { name: stringOf(value)?.toLowerCase() ?? '', args: [] };
      return key === 'properties' ? rule('object', [value]) : rule(key, [value]);
    });
  }
  if (node.type !== 'CallExpression') return [];
  const callee = unwrap(node.callee);
  const own = rule((lastNameOf(callee) ?? '').replace(/^is/i, ''), node.arguments);
  // `custom(objectId)` and `isLength({ min: 8 })` say what they want in their arguments.
  const implied = node.arguments.flatMap((arg): Rule[] => {
    if (own.name === 'custom') return [rule(lastNameOf(arg) ?? '', [])];
    const isOptions = arg.type === 'ObjectExpression' && !/^(object|keys|shape)$/.test(own.name);
    return isOptions ? propertiesOf(arg).map(([key, value]) => rule(key, [value])) : [];
  });
  return [...(callee.type === 'MemberExpression' ? rulesOf(callee.object) : []), own, ...implied];
}

/** Its arguments are read only if they are asked for, as most calls are no part of a schema. */
function rule(name: string, nodes: readonly AnyNode[]): Rule {
  return {
    name: name.toLowerCase(),
    get args() {
      return nodes.flatMap(valuesOf);
    },
  };
}

function valuesOf(node: AnyNode | null): Value[] {
  if (node?.type === 'ArrayExpression') return node.elements.flatMap(valuesOf);
  if (node?.type === 'Literal') return /^(string|number|boolean)$/.test(typeof node.value) ? [node.value as Value] : [];
  if (!node) return [];
  const rules = rulesOf(node);
  if (isSchema(rules)) return [exampleFor('item', rules)];
  const nested = node.type === 'ObjectExpression' ? exampleOf(fieldsOf(node)) : undefined;
  return nested ? [nested] : [];
}
