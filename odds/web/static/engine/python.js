// The web worker: it starts Pyodide, unpacks the library, and answers with it.

import { forgetCompiled, keepCompiled, keptCompiled } from "./compiled.js";

const WASM = "application/wasm";

/** @type {(question: string, progress: (share: number) => void) => string} */
let reply;
/** Compiled code that will not start must not be tried again. @type {(() => Promise<unknown>) | undefined} */
let beforeGivingUp;

/**
 * Pyodide fetches its own files, so the bytes are counted as they pass.
 * @param {number} expected
 */
function reportDownloads(expected) {
  const plainFetch = self.fetch.bind(self);
  let bytes = 0;
  /** @param {ReadableStreamDefaultReader<Uint8Array>} reader */
  async function count(reader) {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      bytes += part.value.length;
      postMessage({ loaded: Math.min(bytes / expected, 1) });
    }
  }
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch((error) =>
      giveUp(new Error(`${request[0]} could not be fetched (${error.message}).`)),
    );
    if (!response.ok)
      return giveUp(new Error(`the host answered ${response.status} for ${response.url}`));
    const copy = response.clone().body;
    if (copy) count(copy.getReader()).catch(giveUp);
    // Older hosts have no type for WebAssembly either, and Pyodide would wait for ever.
    const typed = !response.url.endsWith(".wasm") || response.headers.get("Content-Type") === WASM;
    return typed ? response : new Response(response.body, { headers: { "Content-Type": WASM } });
  };
}

/**
 * The page ends this worker on hearing of it. Pyodide only logs some failures, and then waits.
 * @param {Error} error @returns {Promise<never>}
 */
async function giveUp(error) {
  await beforeGivingUp?.().catch(console.warn);
  postMessage({ failed: error.message.trim().split("\n").at(-1) });
  return new Promise(() => {});
}

/** @param {import("./setup.js").Runtime} runtime @param {string} site */
async function start(runtime, site) {
  reportDownloads(runtime.bytes);
  const at = (/** @type {string} */ path) => new URL(path, site).href;
  const [kept, { loadPyodide }, interpreter] = await Promise.all([
    keptCompiled(site),
    import(at(runtime.loader)),
    import(at(runtime.interpreter)),
  ]);
  if (kept) beforeGivingUp = () => forgetCompiled(site);
  const source = () => fetch(new URL("../odds.zip", import.meta.url));
  const library = kept?.packages ?? source().then((reply) => reply.arrayBuffer());
  const python = await loadPyodide({
    indexURL: at(runtime.home),
    createPyodideModule: interpreter.default,
    ...(kept ? { stdLibURL: kept.standardLibrary } : { packages: [at(runtime.numpy)] }),
  });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(await library, "zip", { extractDir });
  const door = python.pyimport("odds.web.door");
  door.warm_up();
  [reply, beforeGivingUp] = [door.ask, undefined];
  postMessage({ ready: true });
  if (!kept) keepCompiled(site, python).catch(console.warn); // The next start is only slower.
}

/** @param {MessageEvent} event */
async function hear({ data }) {
  if (data.runtime) await start(data.runtime, data.site);
  else postMessage({ reply: reply(data.question, (progress) => postMessage({ progress })) });
}

self.onmessage = (event) => hear(event).catch(giveUp);
