// What this browser remembers. Where storage is denied, it remembers nothing and the page plays on.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`sporran ${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`sporran ${key}`, value);
  } catch {
    // The value lasts as long as the page does.
  }
}
