/** At most `most` of `items`, spread over all of them. */
export function evenSample<T>(items: readonly T[], most: number): T[] {
  const stride = Math.ceil(items.length / most);
  return items.filter((_, i) => i % stride === 0);
}
