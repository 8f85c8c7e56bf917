import path from 'node:path';
import type { SourceFile } from '../../engine/model/source.js';

/** The imitation of a browser that the tests will run in. */
export interface Dom {
  readonly name: 'jsdom' | 'happy-dom';
  /** Where it is installed; absolute. */
  readonly folder: string;
  readonly url: string;
}

export interface VirtualModule {
  readonly file: string;
  readonly text: string;
}

const BROWSER_WORD =
  /\b(window|document|navigator|location|(local|session)Storage|(HTML|SVG)\w*Element|DOMParser|(request|cancel)AnimationFrame|getComputedStyle|MutationObserver|FileReader|instanceof (Node|Element))\b/;
/** Where Node has these too, the runners put the browser's in their place. */
const SHARED = ['navigator', 'Event', 'EventTarget', 'CustomEvent', 'Blob', 'File', 'FormData', 'localStorage'];

/** What to load before these files. A DOM takes seconds, so only code that names a part of one gets it. */
export const pageOf = (dom: Dom | undefined, files: readonly SourceFile[]): VirtualModule | undefined =>
  dom && files.some(({ code }) => BROWSER_WORD.test(code)) ? domModule(dom) : undefined;

/** A module that is not on disk. It gives the realm the globals of a page, as jest and vitest do. */
export function domModule({ name, folder, url }: Dom): VirtualModule {
  const options = JSON.stringify({ url, pretendToBeVisual: true });
  const page =
    name === 'jsdom' ? `new dom.JSDOM('<!DOCTYPE html>', ${options}).window` : `new dom.GlobalWindow(${options})`;
  // happy-dom compiles a script as it loads, which a `GlobalWindow` never runs and the sandbox would refuse.
  const text = `const vm = require('vm');
    const { Script } = vm;
    ${name === 'happy-dom' ? 'vm.Script = class {};' : ''}
    const dom = require('${name}');
    vm.Script = Script;
    const page = ${page};
    const define = (key, value) => Object.defineProperty(globalThis, key, { value, writable: true, configurable: true });
    const keys = [];
    for (let own = page; own && own !== Object.prototype; own = Object.getPrototypeOf(own)) keys.push(...Object.getOwnPropertyNames(own));
    for (const key of keys) {
      if (/^_/.test(key) || (key in globalThis && !${JSON.stringify(SHARED)}.includes(key))) continue;
      const value = page[key];
      define(key, value === page ? globalThis : typeof value === 'function' && /^[a-z]/.test(key) ? value.bind(page) : value);
    }`;
  return { file: path.join(folder, 'fossick-page.cjs'), text };
}
