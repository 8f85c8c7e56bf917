import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Build } from '../../engine/model/layout.js';
import type { Definition, Problem, Replacement, Request, Resolution } from '../module-protocol.js';
import { relativePath } from '../paths.js';
import type { ModuleCache } from './module-cache.js';
import { isVisible } from './visible.js';

const MOST_ANSWERS = 100_000;
const REFUSAL: Problem = { cause: 'missing', message: 'Cannot find the module' };

/**
 * Answers the linker. The child runs the subject, so a request may say anything: every file is checked here.
 * `instrumented` gives the code of a file under test, and undefined for any other.
 */
export function createServer(
  cache: ModuleCache,
  instrumented: (name: string, build: Build) => string | undefined,
  note?: (replacement: Replacement) => void,
) {
  const { root } = cache;
  const definitions = new Map<string, string>();
  const answers = new Map<string, string>();
  const remember = (request: string, answer: string) => {
    if (answers.size < MOST_ANSWERS) answers.set(request, answer);
    return answer;
  };
  const inRoot = path.join(root, 'package.json');

  function resolve({ from, specifier, kind }: Extract<Request, { ask: 'resolve' }>): Resolution {
    if (from === undefined) return cache.resolve(inRoot, path.resolve(root, specifier), 'require');
    // `createRequire` takes a folder with a slash at its end, too.
    const file = path.resolve(root, from, /[\\/]$/.test(from) ? 'index.js' : '');
    return isVisible(root, file) ? cache.resolve(file, specifier, kind) : { problem: REFUSAL };
  }

  function define(file: string, build: Build): Definition {
    const name = relativePath(root, file);
    const module = cache.module(file);
    return {
      file,
      name,
      folder: path.dirname(file),
      url: pathToFileURL(file).href,
      own: cache.isOwn(file),
      resolved: module.resolved,
      body: module.body(build === 'plain' ? undefined : instrumented(name, build)),
    };
  }

  return (build: Build, text: string): string => {
    // Every job asks the same, and a large dependency makes that thousands of questions.
    const known = answers.get(text);
    if (known !== undefined) return known;
    const request = parseRequest(text);
    if (request?.ask === 'resolve') return remember(text, JSON.stringify(resolve(request)));
    if (request?.ask === 'note') return JSON.stringify(note?.(request.replacement) ?? null);
    // Only a resolved name is served: its links have been followed, and it has been found visible.
    const resolution = request && cache.resolve(inRoot, request.file, 'require');
    if (!resolution || !('file' in resolution)) return JSON.stringify({ problem: REFUSAL });
    const key = `${cache.isOwn(resolution.file) ? build : 'plain'} ${resolution.file}`;
    if (!definitions.has(key)) definitions.set(key, JSON.stringify(define(resolution.file, build)));
    return cache.isOwn(resolution.file) ? definitions.get(key)! : remember(text, definitions.get(key)!);
  };
}

function parseRequest(text: string): Request | undefined {
  try {
    const request: Request = JSON.parse(text);
    if (request.ask === 'note') {
      const { module, member, names = [], exported = [], how } = request.replacement;
      const isText = [module, member, ...names, ...exported].every((part) => typeof part === 'string');
      return isText && /^(absent|skipped|answered)$/.test(how) ? request : undefined;
    }
    if (request.ask === 'define') return path.isAbsolute(request.file) ? request : undefined;
    const { ask, from, specifier, kind } = request;
    if (ask !== 'resolve' || typeof specifier !== 'string' || (kind !== 'import' && kind !== 'require'))
      return undefined;
    return from === undefined ? request : { ...request, from: from.startsWith('file:') ? fileURLToPath(from) : from };
  } catch {
    return undefined;
  }
}
