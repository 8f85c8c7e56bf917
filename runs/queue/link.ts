import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { InputError } from '../input-error.js';
import { PREFIX } from './names.js';

const CONNECT_LIMIT_MS = 4000;
const LONGEST_RETRY_MS = 1000;

/** A connection to Redis that has worked once. After a break it is made again, and commands wait until it is. */
export interface Link {
  readonly redis: Redis;
  /** Where it leads, fit to be shown. */
  readonly address: string;
  /** An error's message, without the password. */
  describe(error: unknown): string;
  close(): void;
}

export async function connect(given: string, note: (message: string) => void): Promise<Link> {
  const url = parse(given);
  const address = `${url.protocol}//${url.hostname}:${url.port || 6379}`;
  const secrets = [given, url.href, url.password, decodeURIComponent(url.password)].filter(Boolean);
  const describe = (error: unknown) => {
    const { message, code } = error as NodeJS.ErrnoException;
    return secrets.reduce((text, secret) => text.replaceAll(secret, '***'), message || code || String(error));
  };
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const redis = new Redis(url.href, {
    // Node sends no server name by itself, and a host that serves several needs one.
    ...(url.protocol === 'rediss:' && !isIP(host) && { tls: { servername: host } }),
    lazyConnect: true,
    connectTimeout: CONNECT_LIMIT_MS,
    // BullMQ's workers require this: a command outlasts any break.
    maxRetriesPerRequest: null,
    retryStrategy: (attempt) => Math.min(LONGEST_RETRY_MS, 100 * attempt),
  });
  const failure = await Promise.race([
    new Promise<unknown>((resolve) => redis.on('error', resolve)),
    // The queue's scripts name several keys at once, which a cluster refuses as it does this.
    redis
      .connect()
      .then(() => redis.exists(`${PREFIX}:a`, `${PREFIX}:b`))
      .then(
        () => undefined,
        (error) => error,
      ),
    sleep(CONNECT_LIMIT_MS, new Error('it does not answer'), { ref: false }),
  ]);
  if (failure) {
    redis.disconnect();
    if (/^(CROSSSLOT|CLUSTERDOWN|MOVED)\b/.test(describe(failure))) {
      throw new InputError(
        `${address} is a Redis Cluster, which the queue cannot use.`,
        'Give --queue a Redis that is not in cluster mode. One small server is enough.',
      );
    }
    throw new InputError(
      `Cannot use Redis at ${address}: ${describe(failure)}`,
      'Check that the server runs, and the host, port and password in --queue.',
    );
  }

  let isBroken = false;
  redis.on('reconnecting', () => {
    if (!isBroken) note(`Lost the connection to ${address}. Trying again until it is back.`);
    isBroken = true;
  });
  redis.on('ready', () => {
    if (isBroken) note(`Connected to ${address} again.`);
    isBroken = false;
  });
  return { redis, address, describe, close: () => redis.disconnect() };
}

/** What is refused is not repeated: it may hold a password. */
function parse(given: string): URL {
  try {
    const url = new URL(given);
    decodeURIComponent(url.username + url.password);
    if (/^rediss?:$/.test(url.protocol) && url.hostname && /^(\/\d*)?$/.test(url.pathname) && !url.search && !url.hash)
      return url;
  } catch {
    // It is refused below.
  }
  throw new InputError(
    '--queue is not the URL of a Redis server.',
    'Give redis://[[USER]:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS. Percent-encode the signs in a password.',
  );
}

/** Waits for `work`, but no longer than `ms`: while Redis is away, nothing that asks it ever ends. */
export async function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  const timeout = new AbortController();
  await Promise.race([work, sleep(ms, undefined, { signal: timeout.signal })]).catch(() => {});
  timeout.abort();
}
