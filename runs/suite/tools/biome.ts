import path from 'node:path';
import { groupBy } from '../../../engine/group-by.js';
import { ancestors, isFile, relativePath } from '../../../sandbox/paths.js';
import { folderVariables, inheritedVariables } from '../../runners/environment.js';
import { complaintIn } from '../../runners/file-result.js';
import { binaryOf, majorOf } from '../../runners/installed.js';
import { launchNode } from '../../runners/launch.js';
import { belowHeader, commented, editLines } from './comments.js';
import { hasInstalled, startsOf, type Tool } from './tool.js';

const PACKAGE = '@biomejs/biome';
const DIAGNOSTIC = /^::(error|warning) title=(lint\/[\w/]+),file=(.*?),line=(\d+)/gm;
const WHY = 'generated code';

const hasConfig = (home: string) =>
  ancestors(home).some((folder) => ['biome.json', 'biome.jsonc'].some((name) => isFile(path.join(folder, name))));

export const biome: Tool = {
  name: 'Biome',
  ms: 400,
  isUsed: (home) => hasInstalled(PACKAGE, home) && (hasConfig(home) || startsOf('biome', home).length > 0),
  async fix({ container: { copy, output }, home, files, limitMs }) {
    const flags = ['--write', '--reporter=github', '--max-diagnostics=10000', '--no-errors-on-unmatched'];
    // It is no Node program, so nothing can contain it. Its config is data, and it is given only files of the copy.
    const { stdout, stderr, succeeded } = await launchNode(
      [binaryOf(PACKAGE, home), 'check', ...flags, ...files.map((file) => relativePath(home, file))],
      { cwd: copy.of(home), env: { ...inheritedVariables(), ...folderVariables(output, output) }, limitMs },
    );
    const found = [...stdout.matchAll(DIAGNOSTIC)];
    if (!succeeded && found.length === 0) throw new Error(copy.original(complaintIn(`${stdout}\n${stderr}`)));
    const isStrict = startsOf('biome', home).some(({ args }) => args.includes('--error-on-warnings'));
    const left = found.flatMap(([, severity, rule, name, line]) =>
      severity === 'error' || isStrict
        ? { file: copy.original(path.resolve(copy.of(home), name!)), rule, line: Number(line) }
        : [],
    );
    for (const [file, own] of groupBy(left, (problem) => problem.file)) {
      const rulesOf = (problems: typeof own) => [...new Set(problems.map(({ rule }) => rule))];
      editLines(copy, file, (lines) => {
        if (majorOf(PACKAGE, home) >= 2)
          return belowHeader(lines, ...rulesOf(own).map((rule) => `// biome-ignore-all ${rule}: ${WHY}`));
        return lines.flatMap((text, at) => {
          const rules = rulesOf(own.filter(({ line }) => line === at + 1));
          return rules.length > 0 ? commented(text, `// biome-ignore ${rules.join(' ')}: ${WHY}`) : text;
        });
      });
    }
    return [];
  },
};
