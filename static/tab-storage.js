// What this browser tab remembers from one page to the next, as JSON.

/**
 * @template Value
 * @param {string} key
 * @param {Value} fallback
 * @returns {Value}
 */
export function load(key, fallback) {
  return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? fallback;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The storage is full. Remembering nothing is safer than remembering an older value.
    sessionStorage.removeItem(key);
  }
}
