// Requests that nobody asked for, and whose failure therefore nobody is told of. Each resolves to
// null if the connection is cut, the person is signed out or what they look at has been deleted.

const TIMEOUT_MS = 20000;

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @param {() => void} [onDeleted]
 */
export async function fetchText(url, options, onDeleted) {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { ...options, signal, redirect: "error" });
    if (response.status === 404) onDeleted?.();
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} url
 * @param {object} body
 * @param {() => void} [onDeleted]
 */
export async function postJson(url, body, onDeleted) {
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(body) };
  const text = await fetchText(url, options, onDeleted);
  return text && JSON.parse(text);
}
