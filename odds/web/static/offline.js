// The static site's service worker: it keeps one whole version of the site for use offline.

// `odds site` fills in this line.
// prettier-ignore
const SITE = { version: "", changing: [""], lasting: [""] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `odds ${worker.registration.scope} `;
const CACHE = PREFIX + SITE.version;

async function keep() {
  const cache = await caches.open(CACHE);
  await cache.addAll([
    ...SITE.changing.map((url) => new Request(url, { cache: "no-cache" })),
    ...SITE.lasting.map((url) => new Request(url, { cache: "force-cache" })),
  ]);
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  const kept = await (
    await caches.open(CACHE)
  ).match(url, { ignoreSearch: true, ignoreVary: true });
  // Some hosts redirect index.html, and a browser will not open a page from a redirected reply.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
