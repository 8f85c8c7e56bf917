/** A line that git puts around the sides of a conflict. */
export const MARKER = /^(<{7}|\|{7}|={7}|>{7})( .*)?$/;

const CONFLICT =
  /^<{7}(?: .*)?\r?\n([\s\S]*?)(?:^\|{7}(?: .*)?\r?\n[\s\S]*?)?^={7}\r?\n([\s\S]*?)^>{7}(?: .*)?(?:\r?\n|$)/gm;

/** The text as each side of a merge would have it. Undefined if it has no conflict. */
export function sidesOf(text: string): [ours: string, theirs: string] | undefined {
  const ours = text.replace(CONFLICT, '$1');
  return ours === text ? undefined : [ours, text.replace(CONFLICT, '$2')];
}
