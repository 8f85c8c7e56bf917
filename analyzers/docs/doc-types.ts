import { type NonRootResult, tryParse } from 'jsdoc-type-pratt-parser';
import { type Field, type Type, UNKNOWN } from '../../engine/model/type.js';
import { kindNamed, typeOfKind } from '../builtins.js';
import { union } from '../types/union.js';

export interface DocType {
  readonly type: Type;
  readonly optional: boolean;
  readonly rest: boolean;
}

/** What people write in JSDoc for the built-in kinds. */
const SYNONYMS = new Map(
  Object.entries({
    int: 'number',
    integer: 'number',
    float: 'number',
    double: 'number',
    bool: 'boolean',
    void: 'undefined',
    readonlyarray: 'array',
    arraylike: 'array',
    record: 'object',
  }),
);

/** Reads a type in JSDoc, Closure or TypeScript syntax. `lookUp` knows the subject's own names. */
export function parseDocType(text: string, lookUp: (name: string) => Type | undefined): DocType {
  const root = parse(text);

  function named(name: string): Type {
    return lookUp(name) ?? typeOfKind(SYNONYMS.get(name.toLowerCase()) ?? kindNamed(name));
  }

  function convert(node: NonRootResult | undefined): Type {
    switch (node?.type) {
      case 'JsdocTypeName':
        if (node.value === 'true' || node.value === 'false') return { kind: 'literal', value: node.value === 'true' };
        return named(node.value);
      case 'JsdocTypeNamePath':
        return named(String('value' in node.right ? node.right.value : ''));
      case 'JsdocTypeStringValue':
      case 'JsdocTypeNumber':
        return { kind: 'literal', value: node.value };
      case 'JsdocTypeNull':
        return { kind: 'null' };
      case 'JsdocTypeUndefined':
        return { kind: 'undefined' };
      case 'JsdocTypeUnion': {
        const members = node.elements.map(convert);
        return node.elements.some(({ type }) => type === 'JsdocTypeAny') ? UNKNOWN : union(members);
      }
      case 'JsdocTypeIntersection':
        return convert(node.elements[0]);
      case 'JsdocTypeNullable': {
        const type = convert(node.element);
        return type.kind === 'unknown' ? type : union([type, { kind: 'null' }]);
      }
      case 'JsdocTypeNotNullable':
      case 'JsdocTypeOptional':
      case 'JsdocTypeParenthesis':
      case 'JsdocTypeVariadic':
        return convert(node.element);
      case 'JsdocTypeKeyValue':
        return convert(node.right);
      case 'JsdocTypeTuple':
        return { kind: 'tuple', of: node.elements.map(convert) };
      case 'JsdocTypeFunction':
        return { kind: 'function', parameters: node.parameters.map(convert), returns: convert(node.returnType) };
      case 'JsdocTypeObject': {
        const fields: Field[] = [];
        let index: Type | undefined;
        for (const part of node.elements) {
          if (part.type !== 'JsdocTypeObjectField') continue;
          if (typeof part.key !== 'string') index = convert(part.right);
          else
            fields.push({
              name: part.key,
              type: convert(part.right),
              optional: part.optional || isOptional(part.right),
            });
        }
        return { kind: 'object', fields, ...(index && { index }) };
      }
      case 'JsdocTypeGeneric': {
        const base = convert(node.left);
        const of = node.elements.map(convert);
        if (base.kind === 'array') return { kind: 'array', of: of[0] ?? UNKNOWN };
        if (base.kind === 'object') return { ...base, index: of.at(-1) ?? UNKNOWN };
        if (base.kind === 'builtin') return { ...base, of };
        const isWrapper = node.left.type === 'JsdocTypeName' && /^(Partial|Readonly|Required)$/.test(node.left.value);
        return isWrapper ? (of[0] ?? UNKNOWN) : base;
      }
      default:
        return UNKNOWN;
    }
  }

  return { type: convert(root), optional: text.endsWith('='), rest: root?.type === 'JsdocTypeVariadic' };
}

function isOptional(node: NonRootResult | undefined): boolean {
  return node?.type === 'JsdocTypeOptional';
}

function parse(text: string): NonRootResult | undefined {
  try {
    return text === '' ? undefined : tryParse(text, ['typescript', 'closure', 'jsdoc']);
  } catch {
    return undefined;
  }
}
