// The static site's service worker: it keeps one whole version of the site for use offline.

// `odds site` fills in this line.
// prettier-ignore
const SITE = { version: "", files: [""] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `odds ${worker.registration.scope} `;
const CACHE = PREFIX + SITE.version;

async function keep() {
  await (await caches.open(CACHE)).addAll(SITE.files);
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const { scope } = worker.registration;
  const [path] = request.url.split(/[?#]/);
  // The page of this very version, whichever one the host has by now.
  const url = [scope, `${scope}index.html`].includes(path) ? `${SITE.version}index.html` : path;
  const kept = await (await caches.open(CACHE)).match(url, { ignoreVary: true });
  // Some hosts redirect index.html, and a browser will not open a page from a redirected reply.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
