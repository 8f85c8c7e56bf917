import { applyEdits } from '../source/edits.js';
import { outlineOf } from '../source/outline.js';
import { child, childrenOf, list, parseSource, type Syntax } from '../source/syntax.js';

const within = (node: Syntax): Syntax[] => [node, ...childrenOf(node).flatMap(within)];

/** The text with one matcher in the place of another, in the statements that declare the tests with these titles. */
export async function loosen(
  text: string,
  file: string,
  titles: ReadonlySet<string>,
  [strict, loose]: readonly [string, string],
): Promise<string> {
  const source = titles.size > 0 ? await parseSource(text, file) : undefined;
  if (!source) return text;
  const statements = outlineOf(source).groups.flatMap(({ body, tests }) => {
    const starts = tests.filter(({ title }) => titles.has(title)).map(({ start }) => start);
    return list(body, 'body').filter(({ start, end }) => starts.some((at) => at >= start && at < end));
  });
  const names = statements.flatMap(within).flatMap((node) => child(node, 'callee', 'property') ?? []);
  const edits = names.filter(({ name }) => name === strict).map(({ start, end }) => ({ start, end, text: loose }));
  return applyEdits(text, edits);
}
