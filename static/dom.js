// Typed helpers for finding elements and listening to them.
//
// A selector decides the type of what it finds, so callers need no casts: "form#import" gives an
// HTMLFormElement, "li a" an HTMLAnchorElement, and one that names no tag a plain HTMLElement.

/**
 * @template {string} Text
 * @template {string} Mark
 * @typedef {Text extends `${infer Head}${Mark}${string}` ? Head : Text} Before
 */

/**
 * @template {string} Selector
 * @typedef {Before<Before<Before<Before<Selector, "[">, ":">, "#">, ".">} TagOf
 */

/**
 * @template {string} Selector
 * @typedef {Selector extends `${infer First}, ${infer Rest}` ? Match<First> | Match<Rest>
 *   : Selector extends `${string} ${infer Descendant}` ? Match<Descendant>
 *   : TagOf<Selector> extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[TagOf<Selector>]
 *   : HTMLElement} Match
 */

/**
 * The first match, if there is one.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} root
 */
export function find(selector, root = document) {
  return /** @type {Match<Selector> | null} */ (root.querySelector(selector));
}

/**
 * The first match, for an element that the templates always supply.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} root
 */
export function get(selector, root = document) {
  const element = find(selector, root);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} root
 */
export function findAll(selector, root = document) {
  return /** @type {Match<Selector>[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * The nearest match among an element and its ancestors.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {EventTarget | null} start
 */
export function closest(selector, start) {
  const element = start instanceof Element ? start.closest(selector) : null;
  return /** @type {Match<Selector> | null} */ (element);
}

/**
 * A control's id is a JSON pointer, which a selector could not hold without escaping.
 * @param {string | null | undefined} id
 */
export const byId = (id) => (id ? document.getElementById(id) : null);

/** The element that has the focus, or the body if none has. */
export function focused() {
  return document.activeElement instanceof HTMLElement ? document.activeElement : document.body;
}

/**
 * The value of a `data-` attribute, which is empty if the element lacks it.
 * @param {HTMLElement} element
 * @param {string} name
 */
export const data = (element, name) => element.dataset[name] ?? "";

/**
 * Listens on the document, so that it also works for elements that are swapped in later.
 * @template {keyof DocumentEventMap} Type
 * @template {string} Selector
 * @param {Type} type
 * @param {Selector} selector
 * @param {(element: Match<Selector>, event: DocumentEventMap[Type]) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = closest(selector, event.target);
    if (element) handle(element, event);
  });
}
