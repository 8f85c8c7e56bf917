/** Makes `key` of `holder` as `descriptor` says. Returns a function that puts back what was there. */
export function patch(holder: object, key: string, descriptor: PropertyDescriptor): () => void {
  const own = Reflect.getOwnPropertyDescriptor(holder, key);
  Reflect.defineProperty(holder, key, { ...descriptor, ...(own?.configurable !== false && { configurable: true }) });
  return () => void (own ? Reflect.defineProperty(holder, key, own) : Reflect.deleteProperty(holder, key));
}
