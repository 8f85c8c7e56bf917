import type { LoadFailure } from '../../engine/model/entry.js';
import { Effect } from '../../engine/world.js';
import type { LinkerHost } from '../modules/link/host.js';
import { createLinker, type Loaded } from '../modules/linker.js';
import type { ProbeSet, Scope } from '../probes/probes.js';
import type { SubjectInfo } from '../protocol.js';
import type { WebControl } from '../web/web.js';
import { ledger } from './ledger.js';
import { closeBooks, startAfresh } from './sequences.js';
import { hasWork, nextTimer } from './timers.js';

/** Timers that a module sets as it loads may run this long. Any later one would hold up every written test. */
const LINGER_MS = 5000;
const MOST_TIMERS = 1000;
const RELOAD_STEPS = 50_000_000;

type Evaluation = Loaded & { readonly scopes: Scope[]; readonly servers: Map<string, unknown> };

/** Returns a function that evaluates the subject's modules afresh. */
export function createLoader(
  plan: SubjectInfo,
  { probes, runtime, collectScopes }: ProbeSet,
  drain: () => void,
  web: WebControl,
  realm: Pick<LinkerHost, 'ask' | 'evaluate' | 'builtin' | 'locals' | 'imports'>,
): () => Evaluation {
  const linker = createLinker({
    ...realm,
    runtime,
    settle,
    guard,
    loaded: web.watch,
    refusal: () => ledger.refusal,
    running: (length) => {
      ledger.evaluated += length;
    },
  });
  let servers = new Map<string, unknown>();
  /**
   * The entries that failed in the first load. Later ones skip them: they would evaluate their dependencies again each
   * time, and an endless one would use up the others' steps.
   */
  let failed: LoadFailure[] | undefined;
  let allowance = RELOAD_STEPS;

  /** Lets virtual time pass until `done`, as a top-level `await` needs, or until nothing more can happen. */
  function settle(done: () => boolean): void {
    drain();
    for (let i = 0; i < MOST_TIMERS && !done() && nextTimer() >= 0; i++) drain();
  }

  /** Says what would make a test that imports a module unsafe. */
  function guard(load: () => void, module: string): ReturnType<LinkerHost['guard']> {
    startAfresh();
    realm.imports?.beginLoad?.();
    load();
    const limit = ledger.now + LINGER_MS;
    settle(() => !hasWork() || ledger.now > limit);
    const lingered = ledger.now > limit;
    web.startAll();
    drain();
    const [server] = ledger.traffic.servers;
    if (server) servers.set(module, server);
    closeBooks();
    if (probes.exhausted) {
      if (isFirstLoad()) {
        allowance = probes.steps;
        probes.reset(allowance);
      }
      return 'endless';
    }
    if (ledger.effects & Effect.denied) return 'denied';
    return lingered || ledger.effects & Effect.pending ? 'pending' : undefined;
  }

  function isFirstLoad(): boolean {
    return failed === undefined && probes.mutant < 0;
  }

  function link(): Evaluation {
    servers = new Map();
    const entries = plan.entries.filter(
      ({ module, command }) => !command && !failed?.some((failure) => failure.module === module),
    );
    let loaded: Loaded | undefined;
    ledger.loading = true;
    try {
      const scopes = collectScopes(() => {
        loaded = linker.load(entries, plan.setup);
      });
      return {
        ...loaded!,
        failures: [...loaded!.failures, ...(failed ?? [])],
        scopes,
        servers: new Map([...servers].filter(([module]) => loaded!.exports.has(module))),
      };
    } finally {
      startAfresh();
      ledger.loading = false;
    }
  }

  return () => {
    const loaded = link();
    if (!isFirstLoad()) return loaded;
    failed = loaded.failures;
    if (failed.length === 0) return loaded;
    // What only the failed entries ran is not covered, as no test will import them.
    probes.reset(allowance);
    const again = link();
    if (again.failures.length === failed.length) return again;
    // A dependency remembers the first load, as a registry that takes each name only once does.
    linker.forgetDependencies();
    probes.reset(allowance);
    return link();
  };
}
