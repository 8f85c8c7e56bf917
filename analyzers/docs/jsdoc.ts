import type { AnyNode } from 'acorn';
import type { Parameter } from '../../engine/model/facts.js';
import { type Type, UNKNOWN } from '../../engine/model/type.js';
import { attempt } from '../attempt.js';
import { isConstructor } from '../linking/entity.js';
import { obtain } from '../maps.js';
import type { Subject } from '../subject.js';
import { nameOf, ownerOf, type Routine } from '../syntax/tree.js';
import { membersOf, union } from '../types/union.js';
import { type DocComment, docCommentsOf, type Tag } from './comments.js';
import { type DocType, parseDocType } from './doc-types.js';

export interface Documented {
  readonly parameters: readonly Parameter[];
  readonly returns: Type;
  readonly internal: boolean;
  readonly deprecated?: boolean;
}

export interface Documentation {
  readonly comments: readonly DocComment[];
  /** From `@typedef` and `@callback`. */
  readonly types: Readonly<Record<string, Type>>;
  /** What the doc comment of `routine` adds to its `parameters`, and says of the rest. */
  describe(routine: Routine, parameters: readonly Parameter[]): Documented;
  /** What the doc comment says of the function that `call` returns. */
  describeProduct(call: AnyNode): Documented;
}

interface Entry extends DocType {
  readonly name: string;
}

const PARAMETER = /^(param|arg|argument)$/;
const PROPERTY = /^(property|prop)$/;
const RETURNS = /^returns?$/;
const MAX_REQUIRED = 4;
const NOTHING = { all: [], of: () => undefined };

export function readDocumentation({ files, routines, resolver, graph }: Subject): Documentation {
  const docs = new Map(files.map(({ file }) => [file, attempt(() => docCommentsOf(file), NOTHING)]));
  const comments = [...docs.values()].flatMap(({ all }) => all);
  const definitions = comments.flatMap(definitionsIn);
  const names = new Map<string, Type>();
  for (const [{ name }] of definitions) names.set(name, { kind: 'named', name });
  for (const { node } of routines) {
    if (isConstructor(resolver.entityAt(node))) names.set(nameOf(node), { kind: 'instance', name: nameOf(node) });
  }
  const parsed = new Map<string, DocType>();
  const typeOf = (text: string) => obtain(parsed, text, () => parseDocType(text, (name) => names.get(name)));
  const returnsOf = (tags: readonly Tag[]) => typeOf(tags.find(({ tag }) => RETURNS.test(tag))?.type ?? '').type;

  /** The tags that match `pattern`, with `options.depth` folded into `options`. */
  function entriesOf(tags: readonly Tag[], pattern: RegExp): Entry[] {
    const entries: Entry[] = [];
    for (const tag of tags) {
      if (!pattern.test(tag.tag)) continue;
      const { type, optional, rest } = typeOf(tag.type);
      const [name = '', ...path] = tag.name
        .replace(/^\.\.\./, '')
        .replaceAll('[]', '')
        .split('.');
      const entry = { name, type, optional: optional || tag.optional, rest: rest || tag.name.startsWith('...') };
      const owner = entries.findLastIndex((earlier) => earlier.name === name);
      if (path.length === 0) entries.push(entry);
      else if (owner < 0) entries.push({ ...entry, type: withField(UNKNOWN, path, entry) });
      else entries[owner] = { ...entries[owner]!, type: withField(entries[owner]!.type, path, entry) };
    }
    return entries.map((entry) => ({ ...entry, type: loosened(entry.type) }));
  }

  function define([head, ...tags]: readonly [Tag, ...Tag[]]): Type {
    if (head.tag === 'callback') {
      return {
        kind: 'function',
        parameters: entriesOf(tags, PARAMETER).map(({ type }) => type),
        returns: returnsOf(tags),
      };
    }
    return entriesOf(tags, PROPERTY).reduce(
      (type, entry) => withField(type, [entry.name], entry),
      typeOf(head.type).type,
    );
  }

  function apply(own: readonly Tag[], parameterTags: readonly Tag[], parameters: readonly Parameter[]): Documented {
    const entries = entriesOf(parameterTags, PARAMETER);
    const known = new Set(parameters.map(({ name }) => name));
    const described = parameters.map((parameter, index): Parameter => {
      const placed = entries[index] && !known.has(entries[index].name) ? entries[index] : undefined;
      const entry = entries.find(({ name }) => name === parameter.name) ?? placed;
      if (!entry) return parameter;
      const { type } = entry;
      const declared = parameter.rest && !entry.rest && type.kind === 'array' ? type.of : type;
      return { ...parameter, declared, optional: parameter.optional || entry.optional };
    });
    // What a function takes from `arguments`, or a wrapper takes for it, only its comment names.
    const unnamed = parameters.some(({ rest }) => rest) ? [] : entries.slice(parameters.length);
    for (const { name, type, optional, rest } of unnamed) {
      if (name !== '' && !known.has(name)) described.push({ name, declared: type, used: UNKNOWN, optional, rest });
    }
    return {
      parameters: described,
      returns: returnsOf(own),
      internal: own.some(isInternal),
      ...(own.some(({ tag }) => tag === 'deprecated') && { deprecated: true }),
    };
  }

  return {
    comments,
    types: Object.fromEntries(definitions.map((tags) => [tags[0].name, attempt(() => define(tags), UNKNOWN)])),
    describe(routine, parameters) {
      const [own = [], ofBody = []] = [routine, graph.bodyOf(routine)].map(
        (part) => part && docs.get(part.file)?.of(part.node)?.tags,
      );
      return apply(own, ofBody.some(({ tag }) => PARAMETER.test(tag)) ? ofBody : own, parameters);
    },
    describeProduct(call) {
      const tags = docs.get(ownerOf(call).file)?.of(call)?.tags ?? [];
      return apply(tags, tags, []);
    },
  };
}

function isInternal({ tag, name }: Tag): boolean {
  return /^(private|internal|protected)$/.test(tag === 'api' || tag === 'access' ? name : tag);
}

/** Each `@typedef` or `@callback`, with the tags that follow it. */
function definitionsIn({ tags }: DocComment): [Tag, ...Tag[]][] {
  const definitions: [Tag, ...Tag[]][] = [];
  for (const tag of tags) {
    if (tag.tag === 'typedef' || tag.tag === 'callback') definitions.push([tag]);
    else definitions.at(-1)?.push(tag);
  }
  // One that only imports a name would be defined as itself.
  return definitions.filter(([{ name, type }]) => name !== '' && name !== type && !type.startsWith('import('));
}

function withField(type: Type, [name, ...path]: readonly string[], entry: Entry): Type {
  if (name === undefined) return entry.type;
  if (type.kind === 'array') return { ...type, of: withField(type.of, [name, ...path], entry) };
  const members = membersOf(type);
  const object = members.find((member) => member.kind === 'object');
  const fields = object?.fields ?? [];
  const old = fields.find((field) => field.name === name);
  const field = { name, type: withField(old?.type ?? UNKNOWN, path, entry), optional: old?.optional ?? entry.optional };
  const grown: Type = { ...object, kind: 'object', fields: [...fields.filter((other) => other !== old), field] };
  return union([grown, ...members.filter((member) => member !== object)]);
}

/** Few authors mark each of a long list of options as optional, and some options exclude others. */
function loosened(type: Type): Type {
  if (type.kind !== 'object' || type.fields.length <= MAX_REQUIRED) return type;
  return { ...type, fields: type.fields.map((field) => ({ ...field, optional: true })) };
}
