import type { AnyNode } from 'acorn';
import { type Type, UNKNOWN } from '../../engine/model/type.js';
import {
  alternativesOf,
  type CallNode,
  EQUALITIES,
  isClass,
  isFunction,
  keyOf,
  ORDERINGS,
} from '../../engine/syntax/nodes.js';
import { type Kind, kindNamed, typeOfKind } from '../builtins.js';
import { classNameOf } from '../linking/entity.js';
import type { Subject } from '../subject.js';
import { bindingOf, valuesOf } from '../syntax/bindings.js';
import type { Routine } from '../syntax/tree.js';
import { membersOf, union } from './union.js';

export interface ExpressionTypes {
  typeOf(node: AnyNode): Type;
  resultOf(routine: Routine): Type;
}

const MAX_DEPTH = 12;
const MAX_FIELDS = 24;
const MAX_MEMBERS = 6;

/** What built-in functions and methods return, by their last name. */
const RESULTS: readonly (readonly [RegExp, Kind])[] = [
  [/^(to\w*(String|Case)|toFixed|toPrecision|join|trim\w*|replace(All)?|charAt|substr(ing)?|pad\w+|repeat)$/, 'string'],
  [/^(stringify|fromCharCode|fromCodePoint|(en|de)codeURI\w*)$/, 'string'],
  [/^(parseInt|parseFloat|\w*[iI]ndex(Of)?|charCodeAt|codePointAt|getTime|now|localeCompare|push)$/, 'number'],
  [/^(is[A-Z]\w*|test|has|hasOwn\w*|includes|startsWith|endsWith|some|every)$/, 'boolean'],
  [/^(split|map|filter|flat|flatMap|splice|sort|reverse|keys|entries|from)$/, 'array'],
  [/^(then|catch|finally)$/, 'Promise'],
];

/** Types read off the form of expressions: `a - b` is a number, `new Queue()` a Queue. */
export function createExpressionTypes({ resolver, graph, fold }: Subject): ExpressionTypes {
  const known = new Map<object, Type>();
  let depth = 0;

  function once(key: object, compute: () => Type): Type {
    const found = known.get(key);
    if (found || depth > MAX_DEPTH) return found ?? UNKNOWN;
    known.set(key, UNKNOWN);
    depth++;
    try {
      const type = union(membersOf(compute()).slice(0, MAX_MEMBERS));
      known.set(key, type);
      return type;
    } finally {
      depth--;
    }
  }

  const typeOf = (node: AnyNode): Type => once(node, () => either(alternativesOf(node).map(evaluate)));

  function resultOf(routine: Routine): Type {
    return once(routine, () => {
      const { node } = routine;
      if (!isFunction(node)) return instanceType(classNameOf(resolver.receiverOf(routine)));
      if (node.generator) return typeOfKind(node.async ? 'AsyncIterable' : 'Iterable');
      const values = routine.returned;
      const type = values.length > 0 ? either(values.map(typeOf)) : typeOfKind('undefined');
      return node.async ? { kind: 'builtin', name: 'Promise', of: [type] } : type;
    });
  }

  function evaluate(node: AnyNode): Type {
    const folded = fold(node);
    if (folded) return typeOfKind(folded.value === null ? 'null' : typeof folded.value);
    if (isFunction(node) || isClass(node)) return typeOfKind('function');
    switch (node.type) {
      case 'Literal':
        return typeOfKind('RegExp');
      case 'TemplateLiteral':
        return typeOfKind('string');
      case 'UpdateExpression':
        return typeOfKind('number');
      case 'UnaryExpression':
        if (node.operator === 'typeof') return typeOfKind('string');
        return typeOfKind(node.operator === '!' || node.operator === 'delete' ? 'boolean' : 'number');
      case 'BinaryExpression': {
        const { operator } = node;
        if (EQUALITIES.has(operator) || ORDERINGS.has(operator) || operator.startsWith('in'))
          return typeOfKind('boolean');
        if (operator !== '+') return typeOfKind('number');
        const kinds = [typeOf(node.right).kind, typeOf(node.left).kind];
        return typeOfKind((['string', 'number'] as const).find((kind) => kinds.includes(kind)));
      }
      case 'ArrayExpression':
        return { kind: 'array', of: node.elements[0] ? shallow(typeOf(node.elements[0])) : UNKNOWN };
      case 'ObjectExpression':
        return {
          kind: 'object',
          fields: node.properties.slice(0, MAX_FIELDS).flatMap((part) => {
            const name = part.type === 'Property' ? keyOf(part) : undefined;
            if (part.type !== 'Property' || name === undefined) return [];
            return [{ name, type: part.kind === 'init' ? shallow(typeOf(part.value)) : UNKNOWN, optional: false }];
          }),
        };
      case 'CallExpression':
      case 'NewExpression':
        return resultOfCall(node);
      case 'Identifier':
      case 'MemberExpression':
      case 'ThisExpression': {
        if (node.type === 'MemberExpression' && keyOf(node) === 'length') return typeOfKind('number');
        const binding = bindingOf(node);
        const values = binding && !binding.parameter ? valuesOf(binding) : [];
        if (values.length > 0) return either(values.map(typeOf));
        const entity = resolver.resolve(node);
        return entity?.node && entity.node !== node ? typeOf(entity.node) : instanceType(classNameOf(entity));
      }
      default:
        return UNKNOWN;
    }
  }

  function resultOfCall(node: CallNode): Type {
    const { targets, external, method } = graph.callAt(node);
    if (external?.startsWith('Math.')) return typeOfKind('number');
    if (external?.startsWith('Promise.')) return typeOfKind('Promise');
    if (external?.startsWith('Buffer.alloc') || external === 'Buffer.from') return typeOfKind('Buffer');
    if (external !== undefined && kindNamed(external)) return typeOfKind(kindNamed(external));
    if (node.type === 'NewExpression') return instanceType(classNameOf(resolver.resolve(node)));
    if (targets.length > 0) return union(targets.map(resultOf));
    return typeOfKind(RESULTS.find(([names]) => names.test(method ?? external ?? ''))?.[1]);
  }

  return { typeOf, resultOf };
}

function instanceType(name: string | undefined): Type {
  return name === undefined ? UNKNOWN : { kind: 'instance', name };
}

/** Without nested details, which would make the types of large data as large as the data. */
function shallow(type: Type): Type {
  return union(
    membersOf(type).map((part) => (part.kind === 'object' || part.kind === 'array' ? typeOfKind(part.kind) : part)),
  );
}

/** "Undefined, or something unknown" would read as just undefined. */
function either(types: readonly Type[]): Type {
  const known = union(types);
  const isEmpty = membersOf(known).every(({ kind }) => kind === 'null' || kind === 'undefined');
  return isEmpty && types.includes(UNKNOWN) ? UNKNOWN : known;
}
