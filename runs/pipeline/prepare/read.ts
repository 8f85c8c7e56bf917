import { setFlagsFromString } from 'node:v8';
import picomatch from 'picomatch';
import { analyze } from '../../../analyzers/analyze.js';
import { reactPartsOf } from '../../../analyzers/react.js';
import type { EntryModule } from '../../../engine/model/entry.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { pageOf } from '../../../sandbox/modules/dom.js';
import { openSubject } from '../../../sandbox/open-subject.js';
import type { Subject } from '../../../sandbox/subject.js';
import { chooseRealm } from '../../../sandbox/supervisor/choose-realm.js';
import type { Settings } from '../../config/settings.js';
import type { Project } from '../../project/project.js';
import type { Known } from '../../search/corpus.js';
import type { Prepared } from '../../search/prepared.js';
import { configEntryOf, samplesOf } from './config.js';
import { enumSuppliersOf, suppliersOf } from './suppliers.js';

const MANY_TARGETS = 100_000;

export interface Preparation {
  /** Of the same entries. It saves reading and analyzing them again. */
  readonly earlier?: Prepared | undefined;
  readonly values?: Known['values'];
  /** The tests of earlier runs, besides those of the suite. */
  readonly recorded?: readonly TestCase[];
  /** Called between reading the subject and analyzing it. */
  readonly onRead?: (subject: Subject) => void;
}

export async function prepare(
  whole: Project,
  settings: Settings,
  { earlier, values = [], onRead }: Preparation = {},
): Promise<Prepared> {
  // A module that is omitted by its path is not even loaded: that is how one that cannot load is left out.
  const isOmitted = settings.omit.length > 0 ? picomatch([...settings.omit], { dot: true }) : () => false;
  const tested = whole.entries.filter(({ module }) => !isOmitted(module));
  const entries = [...tested, ...configEntryOf(whole, settings)];
  const read = earlier?.subject ?? (await openSubject({ ...whole, entries }));
  onRead?.(read);
  // V8 lets a heap grow to four times what is live, and a very large subject keeps most of a gigabyte alive.
  if (read.targets.length > MANY_TARGETS) setFlagsFromString('--heap-growing-percent=20');
  const facts =
    earlier?.facts ?? (await analyze({ ...whole, entries: tested, files: read.files, read: read.secrets.read }));
  // A dependency that can reach outside is better replaced by a double than built.
  const suppliers = [
    ...enumSuppliersOf({ project: whole, facts }),
    ...suppliersOf({ project: whole, facts }).filter(({ module }) => !read.reachesOutside(module)),
  ];
  const supplied = (known: readonly EntryModule[]) => [
    ...known,
    ...suppliers.filter(({ module }) => !known.some((entry) => entry.module === module)),
  ];
  const subject = { ...read, entries: supplied(read.entries) };
  const alone = new Set(subject.files.filter(({ imports }) => imports.size === 0).map(({ path }) => path));
  const described = supplied(entries).map((entry) => ({
    ...entry,
    alone: alone.has(entry.module),
    reachesOutside: whole.setup.length > 0 || entry.command !== undefined || subject.reachesOutside(entry.module),
  }));
  const project = { ...whole, entries: described, secrets: subject.secrets, replacements: subject.replacements };
  const { seed, strategy, disable } = settings;
  const react = reactPartsOf(subject.files).map((part) => {
    const entry = part.name === 'default' ? project.entries.find(({ module }) => module === part.file) : undefined;
    return { ...part, name: entry?.name ?? part.name };
  });
  const skipped = react.map(({ name }) => `(^|\\.\\w+#)${name.replaceAll('$', '\\$')}$`);
  const scripted = tested.some(({ command }) => command) ? ['process'] : [];
  const selection = {
    ...earlier?.setup.selection,
    only: settings.only.map(patternOf),
    omit: [...settings.omit.map(patternOf), ...skipped],
  };
  const dom = pageOf(whole.dom, subject.files) ? [`dependency:${whole.dom!.name}`] : [];
  return {
    project,
    subject,
    facts,
    react,
    sandbox: chooseRealm(
      settings.sandbox,
      [...new Set([...dom, ...facts.platform, ...scripted])],
      subject.files.length,
    ),
    setup: {
      facts,
      targets: subject.targets,
      seed,
      stream: 0,
      strategy,
      disable,
      selection,
      samples: [...samplesOf(settings), ...values],
    },
  };
}

function patternOf(glob: string): string {
  return picomatch.makeRe(glob, { dot: true, nobracket: true, noext: true }).source;
}
