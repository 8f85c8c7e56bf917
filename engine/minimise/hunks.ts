const TOKEN = /\d+|[A-Za-z]+|./gsu;
const MOST_TOKENS = 80;

/** A stretch in which two texts differ. */
interface Hunk {
  readonly from: number;
  readonly to: number;
  readonly tokens: string[];
}

/** How many tokens the texts share in order, and the forms of `text` that are like `model` in one more place. */
export function stepsTowards(text: string, model: string): { shared: number; steps: string[] } {
  const own: string[] = text.match(TOKEN) ?? [];
  const other: string[] = model.match(TOKEN) ?? [];
  if (own.length > MOST_TOKENS || other.length > MOST_TOKENS) return { shared: 0, steps: [] };
  const common = Array.from({ length: own.length + 1 }, () => new Uint8Array(other.length + 1));
  for (let i = own.length - 1; i >= 0; i--)
    for (let j = other.length - 1; j >= 0; j--)
      common[i]![j] =
        own[i] === other[j] ? common[i + 1]![j + 1]! + 1 : Math.max(common[i + 1]![j]!, common[i]![j + 1]!);

  const hunks: Hunk[] = [];
  for (let i = 0, j = 0; i < own.length || j < other.length; i++, j++) {
    const [from, start] = [i, j];
    while ((i < own.length || j < other.length) && own[i] !== other[j]) {
      if (j === other.length || (i < own.length && common[i + 1]![j]! >= common[i]![j + 1]!)) i++;
      else j++;
    }
    if (i > from || j > start) hunks.push({ from, to: i, tokens: other.slice(start, j) });
  }
  const undone = (some: readonly Hunk[]) =>
    some.reduceRight((all, { from, to, tokens }) => all.toSpliced(from, to - from, ...tokens), own).join('');
  // One difference is often all that matters.
  const allButOne = hunks.length > 2 ? hunks.map((_, at) => undone(hunks.toSpliced(at, 1))) : [];
  return { shared: common[0]![0]!, steps: [...allButOne, ...hunks.map((hunk) => undone([hunk]))] };
}
