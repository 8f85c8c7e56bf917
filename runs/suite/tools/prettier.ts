import { flagsAmong } from '../../runners/arguments.js';
import { complaintIn } from '../../runners/file-result.js';
import { binaryOf } from '../../runners/installed.js';
import { hasInstalled, startsOf, type Tool } from './tool.js';

const WITH_VALUE = /^--(config|print-width|tab-width|trailing-comma|arrow-parens|quote-props|end-of-line|plugin)$/;
const SWITCH = /^--(single-quote|use-tabs|no-(semi|bracket-spacing|editorconfig|config))$/;

export const prettier: Tool = {
  name: 'Prettier',
  ms: 600,
  isUsed: (home) => hasInstalled('prettier', home),
  async fix({ container, home, files, limitMs }) {
    const { copy } = container;
    const own = startsOf('prettier', home)[0]?.args ?? [];
    const flags = [...flagsAmong(own, WITH_VALUE), ...own.filter((word) => SWITCH.test(word))];
    const args = [binaryOf('prettier', home), ...flags, '--write', ...files.map(copy.of)];
    const { succeeded, stderr } = await container.run({ args, cwd: copy.of(home), limitMs });
    if (!succeeded) throw new Error(copy.original(complaintIn(stderr)));
    return [];
  },
};
