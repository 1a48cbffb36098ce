// The address holds the question, as `#/screen?key=value`, so links, Back and reload all work.

/** @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Changes */

export function current() {
  const [, name, query] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { name, params: new URLSearchParams(query) };
}

/** @param {string} name @param {URLSearchParams} params @param {Changes} changes */
function written(name, params, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (Array.isArray(value)) {
      params.delete(key);
      for (const each of value) params.append(key, each);
    } else if (value === null || value === undefined || value === "" || value === false) {
      params.delete(key);
    } else {
      params.set(key, value === true ? "1" : String(value));
    }
  }
  const query = String(params).replaceAll("%2C", ",").replaceAll("%3A", ":");
  return query ? `#/${name}?${query}` : `#/${name}`;
}

/**
 * The address of a screen, under today's rules unless `rules` is given.
 * @param {string} name @param {Changes} [values]
 */
export function link(name, values = {}) {
  return written(name, new URLSearchParams(), { rules: current().params.get("rules"), ...values });
}

/** The address of this screen with some changes, and all else kept. @param {Changes} changes */
export function changed(changes) {
  const { name, params } = current();
  return written(name, params, changes);
}

/**
 * Change the question on this screen. An empty value drops its key.
 * @param {Changes} changes
 * @param {{replace?: boolean}} [how] `replace` adds no step for Back.
 */
export function go(changes, { replace = false } = {}) {
  const address = changed(changes);
  if (address === location.hash) return;
  // An open sheet has its own step, which all the changes made in it share.
  if (replace || document.querySelector("dialog[open]"))
    history.replaceState(history.state, "", address);
  else history.pushState(null, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
