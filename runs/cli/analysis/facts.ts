import { traitsOf } from '../../../engine/model/operation.js';
import type { Constant, OperationFacts, PackageAnalysis } from '../../commands/analyze/analysis.js';
import { counted, grouped } from '../../words.js';
import { indented, section } from '../summary/layout.js';
import type { Terminal } from '../terminal.js';
import { line, some } from './table.js';

const MOST_OPERATIONS = 60;
const MOST_TYPES = 20;
const LONGEST_TYPE = 32;

export function operations({ operations }: PackageAnalysis, terminal: Terminal): string[] {
  const { paint, width } = terminal;
  const pure = operations.filter(({ purity }) => purity === 'pure').length;
  const shown = operations.slice(0, MOST_OPERATIONS + 1);
  const widest = Math.floor(width * 0.64);
  const room = Math.max(...shown.map((one) => signatureOf(one, widest).length));
  return section(
    `${paint.bold(counted(operations.length, 'operation'))}, ${grouped(pure)} of them pure`,
    some(operations, MOST_OPERATIONS, terminal, (operation) => {
      const { purity, reason } = operation;
      const effect = line(purity === 'unknown' ? 'effects unknown' : (reason ?? purity), width - room - 5);
      return [
        `${signatureOf(operation, widest).padEnd(room)}  ${paint[purity === 'impure' ? 'yellow' : 'dim'](effect)}`,
      ];
    }),
  );
}

/** As much as fits into `room`: the types of the parameters are the first to go. */
function signatureOf({ id, kind, parameters, returns }: OperationFacts, room: number): string {
  const isNew = traitsOf({ kind }).does === 'construct';
  const isCall = isNew || traitsOf({ kind }).does === 'call';
  const typed = (type: string) => (type === 'unknown' ? '' : `: ${line(outlineOf(type), LONGEST_TYPE)}`);
  const [full, bare] = [typed, () => ''].map((annotate) => {
    const list = parameters.map(({ name, type, optional, rest }) =>
      rest ? `...${name}${annotate(type)}` : `${name}${optional ? '?' : ''}${annotate(type)}`,
    );
    const result = isNew || returns === 'undefined' ? '' : typed(returns);
    return `${kind === 'invoke' ? id.replace(/\(\)$/, '') : id}${isCall ? `(${list.join(', ')})` : ''}${result}`;
  });
  return line(full!.length <= room ? full! : bare!, room);
}

/** A type without the fields of its objects, or the literals that its `string` takes in. */
function outlineOf(type: string): string {
  const outer = type.replace(/\{ [^{}]* \}/g, 'object');
  if (outer !== type) return outlineOf(outer);
  if (/[(<]/.test(type)) return type;
  const members = new Set(type.split(' | '));
  return [...members].filter((member) => !member.startsWith('"') || !members.has('string')).join(' | ');
}

export function constants({ constants }: PackageAnalysis, { paint, width }: Terminal): string[] {
  const values = <T>(list: readonly Constant<T>[], show: (value: T) => string) => list.map(({ value }) => show(value));
  const rows = [
    ['number', values(constants.numbers, String)],
    ['string', values(constants.strings, (value) => JSON.stringify(value))],
    ['pattern', constants.patterns],
    ['name', values(constants.names, String)],
  ] as const;
  return section(
    `${paint.bold('Constants')}, the likeliest first`,
    rows.flatMap(([sort, all]) => {
      const shown = all.slice(0, width).map((text) => line(text, 40));
      return all.length > 0 ? paint.dim(counted(all.length, sort).padEnd(14)) + line(shown.join('  '), width - 17) : [];
    }),
  );
}

export function types({ types }: PackageAnalysis, terminal: Terminal): string[] {
  const { paint, width } = terminal;
  return section(
    `${paint.bold(counted(types.length, 'type'))}, and what makes each`,
    some(types, MOST_TYPES, terminal, ({ name, extends: parent, producers, built }) => {
      const simplestFirst = producers.toSorted((a, b) => a.needs.length - b.needs.length);
      const makers = simplestFirst.map(({ operation, needs }) => {
        const others = needs.filter((need) => need !== name);
        return others.length > 0 ? `${operation} (from ${others.join(', ')})` : operation;
      });
      const title = line(parent === undefined ? name : `${name} extends ${parent}`, width - 20);
      const made = makers.length > 0 ? [paint.dim(line(makers.join(', '), width - 5))] : [];
      return [built ? title : `${title}  ${paint.red('not built')}`, ...indented(made)];
    }),
  );
}
