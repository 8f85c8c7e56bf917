import { readText, relativePath } from '../paths.js';

const STYLE = /\.(css|s[ac]ss|less|styl|pcss)$/i;
const ASSET =
  /\.(a?png|jpe?g|gif|svg|ico|webp|avif|bmp|woff2?|[ot]tf|eot|mp[34]|webm|ogg|wav|flac|mov|pdf|txt|md|html?|csv|graphql|gql)$/i;

export const isAsset = (file: string): boolean => STYLE.test(file) || ASSET.test(file);

/** What stands for a file that only a bundler can import: a style sheet's class names, or any other's address. */
export function assetStub(root: string, file: string): unknown {
  if (!STYLE.test(file)) return `/${relativePath(root, file)}`;
  const classes = /\.module\.\w+$/.test(file) ? readText(file).matchAll(/\.([a-z_][\w-]*)/gi) : [];
  return Object.fromEntries(Array.from(classes, ([, name]) => [name, name]));
}
