// The one way to ask the library a question, wherever it runs.

import { overHttp } from "./http.js";
import { inBrowser } from "./local.js";
import { setup } from "./setup.js";

/**
 * @typedef {Record<string, unknown>} Question
 * @typedef {{signal?: AbortSignal, onProgress?: (share: number) => void}} Asking
 * @typedef {(question: Question, asking: Asking) => Promise<any>} Transport
 */

/** The library's own message about a question. `field` is the key at fault, if it is known. */
export class Refusal extends Error {
  /** @param {string} message @param {string} [field] */
  constructor(message, field) {
    super(message);
    this.field = field;
  }
}

const send = setup.runtime ? inBrowser(setup.runtime) : overHttp;

/**
 * Throws a Refusal for bad input, and the signal's reason once the answer is unwanted.
 * Questions carry all their state: any worker may answer, and a worker may be replaced.
 * @type {(question: Question, asking?: Asking) => Promise<any>}
 */
export async function ask(question, asking = {}) {
  const reply = await send(question, asking);
  asking.signal?.throwIfAborted();
  if ("error" in reply) throw new Refusal(reply.error, reply.field ?? undefined);
  return reply;
}
