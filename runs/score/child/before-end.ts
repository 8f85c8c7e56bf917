/** Calls `save` at each moment after which the process may be gone. */
export function beforeEnd(save: () => void): void {
  // Last of all, because older harnesses run their tests as the process exits.
  const { emit, exit, send } = process;
  process.emit = function (this: NodeJS.Process, ...args: unknown[]) {
    try {
      return Reflect.apply(emit, this, args);
    } finally {
      if (args[0] === 'exit') save();
    }
  } as typeof emit;
  // Called from a listener, as tape does, it ends the process before `emit` returns.
  process.exit = (...args) => {
    save();
    return Reflect.apply(exit, process, args) as never;
  };
  // A runner kills its workers once they have reported, so they never exit.
  if (send) {
    process.send = (...args: unknown[]) => {
      save();
      return Reflect.apply(send, process, args);
    };
  }
}
