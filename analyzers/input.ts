import type { EntryModule } from '../engine/model/entry.js';
import type { SourceFile } from '../engine/model/source.js';

export interface AnalysisInput {
  readonly root: string;
  readonly files: readonly SourceFile[];
  readonly entries: readonly EntryModule[];
  /** The absolute path of the declaration file of each entry module that has one. */
  readonly typings: Readonly<Record<string, string>>;
  readonly tsconfig?: string;
  /** An absolute path. */
  readonly readme?: string;
  /** Gives the text of one of the package's files, without its secrets. */
  readonly read?: (file: string) => string;
}
