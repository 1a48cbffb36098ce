// The web worker: it starts Pyodide, unpacks the library, and answers with it.

/** @type {(question: string, progress: (share: number) => void) => string} */
let reply;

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
    const response = await plainFetch(...request).catch(giveUp);
    if (!response.ok) return giveUp(new Error(`${response.status} for ${response.url}`));
    const copy = response.clone().body;
    if (copy) count(copy.getReader()).catch(giveUp);
    return response;
  };
}

/**
 * The page ends this worker on hearing of it. Pyodide only logs some failures, and then waits.
 * @param {Error} error @returns {Promise<never>}
 */
function giveUp(error) {
  postMessage({ failed: error.message.trim().split("\n").at(-1) });
  return new Promise(() => {});
}

/** @param {import("./setup.js").Runtime} runtime @param {string} site */
async function start(runtime, site) {
  reportDownloads(runtime.bytes);
  const home = new URL(runtime.home, site).href;
  const library = fetch(new URL(runtime.package, site)).then((reply) => reply.arrayBuffer());
  const { loadPyodide } = await import(`${home}pyodide.mjs`);
  const python = await loadPyodide({ indexURL: home, packages: [home + runtime.numpy] });
  python.unpackArchive(await library, "zip");
  const door = python.pyimport("odds.web.door");
  door.warm_up();
  reply = door.ask;
  postMessage({ ready: true });
}

/** @param {MessageEvent} event */
async function hear({ data }) {
  if (data.runtime) await start(data.runtime, data.site);
  else postMessage({ reply: reply(data.question, (progress) => postMessage({ progress })) });
}

self.onmessage = (event) => hear(event).catch(giveUp);
