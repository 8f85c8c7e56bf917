import type { ReactPart } from '../../analyzers/react.js';
import type { Facts } from '../../engine/model/facts.js';
import type { Setup } from '../../engine/search/setup.js';
import type { Subject } from '../../sandbox/subject.js';
import type { chooseRealm } from '../../sandbox/supervisor/choose-realm.js';
import type { Project } from '../project/project.js';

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
