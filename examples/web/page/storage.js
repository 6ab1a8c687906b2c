// What outlives a reload. `docs/web.md` lists the keys.

const PREFIX = "konane.1.";

/**
 * What the browser wouldn't take. It still lasts as long as the page.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/** @param {string} key */
export function load(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function save(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function isAllSaved() {
  return unsaved.size === 0;
}

/** @param {(key: string) => void} listener Hears what another tab has saved. */
export function onSavedElsewhere(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX) && newValue !== null) listener(key.slice(PREFIX.length));
  });
}
