/** Controls other than tab and line feed, lone surrogates, and what reorders or breaks a line unseen. */
const UNSEEN = /[^\P{Cc}\t\n]|[\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu;

/** The subject's text, made safe to show: each character that would act rather than appear becomes its escape. */
export function visible(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(UNSEEN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** On one line, and no longer than `most`. */
export function clipped(text: string, most: number): string {
  const line = text.replace(/\s+/g, (space) => (/[\n\t]/.test(space) ? ' ' : space)).trim();
  return line.length <= most ? line : `${line.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
