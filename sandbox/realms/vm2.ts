import { VM, VMScript } from 'vm2';
import type { Realm } from './realm.js';

/** vm2 adds globals that would mislead a UMD wrapper, and removes two that need never collect anything. */
const PRELUDE = `
  for (const name of ['GLOBAL', 'root', 'VMError']) delete globalThis[name];
  const missing = {
    WeakRef: class WeakRef {
      #target;
      constructor(target) { this.#target = target; }
      deref() { return this.#target; }
    },
    FinalizationRegistry: class FinalizationRegistry {
      register() {}
      unregister() { return false; }
    },
  };
  for (const [name, value] of Object.entries(missing)) {
    if (!(name in globalThis)) Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }`;

/** The inner wall. */
export function vm2Realm(): Realm {
  const vm = new VM();
  vm.run(`{${PRELUDE}}`);
  return {
    bridged: true,
    evaluate: (code, file) => vm.run(code, file),
    // vm2 parses and rewrites what it is given, to hold code that it cannot trust. For ours, that takes half a second.
    runOwn: (script) => vm.run(Object.assign(new VMScript(''), { _compileVM: () => script })),
  };
}
