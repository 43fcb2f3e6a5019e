// What a page remembers between visits. Where site data is blocked, it lasts until the page closes.

/** @type {Map<string, string>} */
const held = new Map();

/** @param {string} name */
const keyFor = (name) => `${name} ${location.pathname}`;

/** @param {string} name */
export function recall(name) {
  try {
    return held.get(name) ?? localStorage.getItem(keyFor(name)) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {string | number} value */
export function remember(name, value) {
  held.set(name, String(value));
  try {
    localStorage.setItem(keyFor(name), String(value));
  } catch {
    // It is still held above.
  }
}
