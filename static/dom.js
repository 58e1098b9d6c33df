export const byId = (id) => document.getElementById(id);

/** Listens on the document, so that it holds for elements that are swapped in later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** What this tab remembers from one page to the next. */
export const memory = {
  get: (key) => JSON.parse(sessionStorage.getItem(key)),
  set(key, value) {
    try {
      sessionStorage.setItem(key, JSON.stringify(value));
    } catch {
      // It is full. Remembering nothing is safer than remembering an older value.
      sessionStorage.removeItem(key);
    }
  },
};
