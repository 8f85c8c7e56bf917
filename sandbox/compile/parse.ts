import { type Comment, type Position, type Program, parse } from 'acorn';

export type Format = 'commonjs' | 'module';

export interface Parsed {
  readonly format: Format;
  readonly program: Program;
  readonly comments: Comment[];
}

/** A file cannot be compiled. The message does not name it. */
export class CompileError extends Error {
  constructor(
    message: string,
    readonly position?: Pick<Position, 'line' | 'column'>,
  ) {
    super(message);
  }
}

/** Tries each format in turn. If none fits, the error is that of the one which got furthest. */
export function parseAs(code: string, formats: readonly Format[]): Parsed {
  let furthest: (Error & { pos?: number; loc?: Position }) | undefined;
  for (const format of formats) {
    const comments: Comment[] = [];
    try {
      const program = parse(code, {
        ecmaVersion: 'latest',
        sourceType: format === 'module' ? 'module' : 'script',
        allowReturnOutsideFunction: format === 'commonjs',
        ranges: true,
        onComment: comments,
      });
      return { format, program, comments };
    } catch (error) {
      const failure = error as NonNullable<typeof furthest>;
      if (!furthest || (failure.pos ?? 0) >= (furthest.pos ?? 0)) furthest = failure;
    }
  }
  throw new CompileError(furthest!.message.replace(/ \(\d+:\d+\)$/, ''), furthest!.loc);
}
