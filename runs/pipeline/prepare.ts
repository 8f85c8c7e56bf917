import picomatch from 'picomatch';
import { analyze } from '../../analyzers/analyze.js';
import { type ReactPart, reactPartsOf } from '../../analyzers/react.js';
import type { Facts } from '../../engine/model/facts.js';
import type { Setup } from '../../engine/search/setup.js';
import { openSubject } from '../../sandbox/modules/open-subject.js';
import type { Subject } from '../../sandbox/subject.js';
import { chooseRealm } from '../../sandbox/supervisor/choose-realm.js';
import type { Settings } from '../config/settings.js';
import type { Project } from '../project/project.js';
import { configEntryOf, samplesOf } from './config.js';

/** A package that has been read, compiled and analyzed, but not yet run. */
export interface Prepared {
  readonly project: Project;
  readonly subject: Subject;
  readonly facts: Facts;
  /** Left out of the search. */
  readonly react: readonly ReactPart[];
  readonly sandbox: ReturnType<typeof chooseRealm>;
  /** For every job, but for its `stream`. */
  readonly setup: Setup;
}

/** `earlier` is of the same entries, and saves reading and analyzing them again. */
export async function prepare(whole: Project, settings: Settings, earlier?: Prepared): Promise<Prepared> {
  // A module that is omitted by its path is not even loaded: that is how one that cannot load is left out.
  const isOmitted = settings.omit.length > 0 ? picomatch([...settings.omit], { dot: true }) : () => false;
  const tested = whole.entries.filter(({ module }) => !isOmitted(module));
  const entries = [...tested, ...configEntryOf(whole, settings)];
  const subject = earlier?.subject ?? (await openSubject({ ...whole, entries }));
  const alone = new Set(subject.files.filter(({ imports }) => imports.size === 0).map(({ path }) => path));
  const described = entries.map((entry) => ({
    ...entry,
    alone: alone.has(entry.module),
    reachesOutside: whole.setup.length > 0 || subject.reachesOutside(entry.module),
  }));
  const project = { ...whole, entries: described, secrets: subject.secrets };
  const facts =
    earlier?.facts ??
    (await analyze({ ...project, entries: tested, files: subject.files, read: subject.secrets.read }));
  const { seed, strategy, disable } = settings;
  const react = reactPartsOf(subject.files).map((part) => {
    const entry = part.name === 'default' ? project.entries.find(({ module }) => module === part.file) : undefined;
    return { ...part, name: entry?.name ?? part.name };
  });
  const skipped = react.map(({ name }) => `(^|\\.\\w+#)${name.replaceAll('$', '\\$')}$`);
  const selection = {
    ...earlier?.setup.selection,
    only: settings.only.map(patternOf),
    omit: [...settings.omit.map(patternOf), ...skipped],
  };
  return {
    project,
    subject,
    facts,
    react,
    sandbox: chooseRealm(settings.sandbox, facts.platform, subject.files.length),
    setup: {
      facts,
      targets: subject.targets,
      seed,
      stream: 0,
      strategy,
      disable,
      selection,
      samples: samplesOf(settings),
    },
  };
}

function patternOf(glob: string): string {
  return picomatch.makeRe(glob, { dot: true, nobracket: true, noext: true }).source;
}
