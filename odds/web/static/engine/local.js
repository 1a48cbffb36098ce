// Questions to Python in a web worker, one at a time.

/**
 * @typedef {import("./ask.js").Asking & {
 *   question: import("./ask.js").Question,
 *   resolve: (reply: unknown) => void,
 *   reject: (reason: unknown) => void,
 * }} Job
 */

/** Unwanted work can only be stopped by restarting Python, which takes about this long. */
const PATIENCE_MS = 3000;

/** Tells how Python's start goes: `progress` (with the share as detail), `ready` or `failed`. */
export const loading = new EventTarget();

/** @param {string} kind @param {unknown} [detail] */
const announce = (kind, detail) => loading.dispatchEvent(new CustomEvent(kind, { detail }));

/**
 * @param {import("./setup.js").Runtime} runtime
 * @returns {import("./ask.js").Transport}
 */
export function inBrowser(runtime) {
  /** @type {Job[]} */
  let waiting = [];
  /** @type {Job | undefined} */
  let running;
  /** @type {Worker | undefined} */
  let worker;
  let ready = false;

  function next() {
    if (!worker && waiting.length) start();
    if (!ready || running) return;
    running = waiting.shift();
    if (running) worker?.postMessage({ question: JSON.stringify(running.question) });
  }

  function stop() {
    worker?.terminate();
    worker = running = undefined;
    ready = false;
  }

  /** @param {string} cause */
  function fail(cause) {
    const error = new Error(
      ready
        ? `The calculator stopped (${cause}). Try again, or ask for something smaller.`
        : `The calculator could not be loaded${navigator.onLine ? "" : " offline"}: ${cause}`,
    );
    if (!ready) announce("failed");
    for (const job of running ? [running] : waiting.splice(0)) job.reject(error);
    stop();
    next();
  }

  /** @param {MessageEvent} event */
  function hear({ data }) {
    if ("failed" in data) return fail(data.failed);
    if ("loaded" in data) announce("progress", data.loaded);
    if ("progress" in data) running?.onProgress?.(data.progress);
    if ("ready" in data) {
      ready = true;
      announce("ready");
    }
    if ("reply" in data) {
      running?.resolve(JSON.parse(data.reply));
      running = undefined;
    }
    next();
  }

  function start() {
    worker = new Worker(new URL("python.js", import.meta.url), { type: "module" });
    worker.onmessage = hear;
    worker.onerror = (event) => fail(event.message || "its script did not come.");
    worker.postMessage({ runtime, site: document.baseURI });
  }

  /** @param {Job} job */
  function abandon(job) {
    job.reject(job.signal?.reason);
    waiting = waiting.filter((other) => other !== job);
    setTimeout(() => {
      if (running !== job) return;
      stop();
      start();
    }, PATIENCE_MS);
  }

  start();
  return (question, asking) =>
    new Promise((resolve, reject) => {
      asking.signal?.throwIfAborted();
      const job = { ...asking, question, resolve, reject };
      asking.signal?.addEventListener("abort", () => abandon(job));
      waiting.push(job);
      next();
    });
}
