import { readdirSync } from 'node:fs';
import path from 'node:path';

export const FOLDERS = ['engine', 'analyzers', 'sandbox', 'runs'];

/** Every source file, relative to the repository. */
export const sources = () =>
  FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith('.ts') && !name.endsWith('.d.ts'))
      .map((name) => path.join(folder, name)),
  );
