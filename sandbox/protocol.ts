import type { EntryModule } from '../engine/model/entry.js';
import type { DoubleRules } from './module-protocol.js';

/*
 * Parent and child take turns, one line each. The parent's lines are JSON: a `Setup`, then `Call`s, and an
 * answer to each question. The child's are a `Word`, a space, and JSON.
 */

/** The child's file descriptors. Its standard streams are no part of the protocol. */
export const FROM_PARENT = 3;
export const TO_PARENT = 4;

export type RealmName = 'vm2' | 'process';

export interface Setup {
  readonly realm: RealmName;
  readonly root: string;
  readonly env: Readonly<Record<string, string>>;
  /** The code of a bundle to use in the engine's place. */
  readonly worker: string | undefined;
  /** A `SubjectInfo` as JSON, which is parsed in the subject's realm. */
  readonly plan: string;
}

/** What the world needs to know of the subject. */
export interface SubjectInfo {
  readonly root: string;
  readonly entries: readonly EntryModule[];
  readonly setup: readonly string[];
  readonly doubles?: DoubleRules | undefined;
  /** How many there are of each. */
  readonly targets: number;
  readonly mutants: number;
}

/** `announce`: send each sequence ahead. `inspect`: also look for lasting damage after each. */
export type Care = 'none' | 'announce' | 'inspect';

export interface Call {
  readonly task: string;
  /** Encoded. */
  readonly input: string;
  readonly limitMs: number;
  readonly care: Care;
}

/**
 * `module` and `file` are questions, and `begin` announces a sequence. A call ends with `value` (its encoded
 * result), `failure` (a `Failure`) or `fault` (the stack of an error of ours).
 */
export type Word = 'ready' | 'module' | 'file' | 'begin' | 'value' | 'failure' | 'fault';

export type Line = `${Word} ${string}`;

export interface Failure {
  readonly cause: 'timeout' | 'damaged' | 'crash';
  /** Whether the child can go on. */
  readonly sound: boolean;
  /** The encoded sequence that was running. */
  readonly during?: string;
  readonly detail?: string;
}

/** The answer to `file`: a file's content in base64, a folder's entries, null if there is none, or `hidden`. */
export type Visible =
  | { readonly content: string }
  | { readonly entries: readonly { readonly name: string; readonly folder: boolean }[] }
  | 'hidden'
  | null;
