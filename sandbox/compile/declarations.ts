import type { Identifier, Literal, ModuleDeclaration, Node, Program } from 'acorn';
import type MagicString from 'magic-string';
import type { Reference } from '../module-protocol.js';

/** The variable that holds a default export which has none of its own. */
export const DEFAULT = '__fossickDefault';

const nameOf = (node: Identifier | Literal) => (node.type === 'Identifier' ? node.name : String(node.value));

/** Removes `import` and `export` from the code, and returns what they said. */
export function takeDeclarations(program: Program, declaredBy: (node: Node) => string[], edits: MagicString) {
  const found = {
    requests: new Map<string, number>(),
    imports: new Map<string, Reference>(),
    /** The variable behind each exported name. */
    exports: new Map<string, string>(),
    reexports: [] as [string, Reference][],
    stars: [] as number[],
    /** Whether the default export is a function declaration without a name. */
    anonymous: false,
  };
  function request(source: Literal): number {
    if (!found.requests.has(nameOf(source))) found.requests.set(nameOf(source), found.requests.size);
    return found.requests.get(nameOf(source))!;
  }
  // The semicolon keeps the neighbouring statements apart.
  const cut = (start: number, end: number) => edits.update(start, end, ';');

  for (const node of program.body as ModuleDeclaration[]) {
    if (node.type === 'ImportDeclaration') {
      const from = request(node.source);
      for (const specifier of node.specifiers) {
        const whole = specifier.type === 'ImportDefaultSpecifier' ? 'default' : null;
        const name = specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported) : whole;
        found.imports.set(specifier.local.name, [from, name]);
      }
      cut(node.start, node.end);
    } else if (node.type === 'ExportAllDeclaration') {
      if (node.exported) found.reexports.push([nameOf(node.exported), [request(node.source), null]]);
      else found.stars.push(request(node.source));
      cut(node.start, node.end);
    } else if (node.type === 'ExportNamedDeclaration' && node.declaration) {
      for (const name of declaredBy(node.declaration)) found.exports.set(name, name);
      cut(node.start, node.declaration.start);
    } else if (node.type === 'ExportNamedDeclaration') {
      const from = node.source ? request(node.source) : undefined;
      for (const { local, exported } of node.specifiers) {
        if (from === undefined) found.exports.set(nameOf(exported), nameOf(local));
        else found.reexports.push([nameOf(exported), [from, nameOf(local)]]);
      }
      cut(node.start, node.end);
    } else if (node.type === 'ExportDefaultDeclaration') {
      const { declaration } = node;
      const declares = declaration.type === 'FunctionDeclaration' || declaration.type === 'ClassDeclaration';
      found.exports.set('default', (declares && declaration.id?.name) || DEFAULT);
      if (declares && declaration.id) {
        cut(node.start, declaration.start);
      } else if (declaration.type === 'FunctionDeclaration') {
        found.anonymous = true;
        cut(node.start, declaration.start);
        edits.appendLeft(endOf(/(?:\/\*[\s\S]*?\*\/|\/\/.*|[^(])*/y, edits.original, declaration.start), ` ${DEFAULT}`);
      } else {
        // As a property's value, a function or class without a name is called `default`.
        const keywords = endOf(/export(?:\s|\/\*[\s\S]*?\*\/|\/\/.*)*default/y, edits.original, node.start);
        edits.update(node.start, keywords, `;const ${DEFAULT} = { default:`);
        edits.appendRight(node.end - (edits.original[node.end - 1] === ';' ? 1 : 0), ' }.default;');
      }
    }
  }
  return found;
}

function endOf(sticky: RegExp, code: string, start: number): number {
  sticky.lastIndex = start;
  return start + sticky.exec(code)![0].length;
}
