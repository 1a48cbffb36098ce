// Python's code as this browser compiled it on an earlier visit, which makes a start far quicker.

/** Their addresses hold the site's version, so another version's are never taken. */
const [STANDARD_LIBRARY, PACKAGES] = ["standard-library", "packages"].map(
  (name) => new URL(`compiled-${name}.zip`, import.meta.url),
);

/** @param {string} site */
const cacheOf = (site) => `odds-compiled ${new URL(".", site)}`;

/** @param {string} site */
export async function keptCompiled(site) {
  try {
    const cache = await caches.open(cacheOf(site));
    const [own, packages] = await Promise.all(
      [STANDARD_LIBRARY, PACKAGES].map((at) => cache.match(at)),
    );
    if (!own || !packages) return undefined;
    return {
      standardLibrary: URL.createObjectURL(await own.blob()),
      packages: await packages.arrayBuffer(),
    };
  } catch {
    return undefined; // Only a secure site has caches, and a private window may refuse them.
  }
}

/** @param {string} site */
export const forgetCompiled = (site) => caches.delete(cacheOf(site));

/** @param {string} site @param {any} python */
export async function keepCompiled(site, python) {
  await forgetCompiled(site);
  const cache = await caches.open(cacheOf(site));
  const bytecode = python.pyimport("odds.web.bytecode");
  /** @param {URL} address @param {any} zip */
  async function keep(address, zip) {
    await cache.put(address, new Response(zip.toJs()));
    zip.destroy();
  }
  await keep(STANDARD_LIBRARY, await bytecode.standard_library());
  await keep(PACKAGES, await bytecode.packages());
}
