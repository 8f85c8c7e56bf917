import type { Method, RuntimeType } from '../../catalog/method.js';
import { memberOf } from '../context.js';
import { nameOf } from '../names.js';

const ADDERS = ['push', 'add', 'set', 'insert', 'enqueue', 'append', 'put', 'unshift', 'pushBack', 'setElement'];
const TAKERS = ['pop', 'shift', 'dequeue', 'poll'];

/** The members by which a type may be a collection. */
export interface Shape {
  readonly size: Method;
  readonly adder: Method;
  /** The ways to list its items. */
  readonly views: readonly Method[];
  readonly isEmpty: Method | undefined;
  readonly has: Method | undefined;
  readonly at: Method | undefined;
}

const shapes = new WeakMap<RuntimeType, { known: number; shape: Shape | undefined }>();

export function shapeOf(type: RuntimeType): Shape | undefined {
  if (shapes.get(type)?.known !== type.methods.length) {
    const taking = (count: number, ...names: string[]) => {
      const member = memberOf(type, ...names);
      return member && (count === 0 ? member.signature.required === 0 : member.signature.slots.length > 0)
        ? member
        : undefined;
    };
    const size = taking(0, 'size', 'length', 'count');
    const iterate = type.methods.find(
      ({ operation, role }) => operation.kind === 'iterate' && !operation.async && role !== 'omitted',
    );
    const views = [taking(0, 'toArray'), iterate, taking(0, 'keys'), taking(0, 'values')].filter((view) => !!view);
    const others = {
      isEmpty: taking(0, 'isEmpty', 'empty'),
      has: taking(1, 'has', 'includes', 'contains'),
      at: taking(1, 'at', 'get', 'peekAt'),
    };
    const adder = memberOf(type, ...ADDERS);
    // With no items to count or take, a length may be that of a text or a line.
    const counts = size && (views.length > 0 || nameOf(size) !== 'length' || taking(0, ...TAKERS));
    shapes.set(type, {
      known: type.methods.length,
      shape: counts && adder ? { size, adder, views, ...others } : undefined,
    });
  }
  return shapes.get(type)!.shape;
}
