// Making elements. Strings become text nodes, so users' text is never read as markup.

/** @typedef {Node | string | null | {forEach(each: (item: Content) => void): void}} Content Lists may nest. */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Replaces what an element holds.
 * @template {Element} E
 * @param {E} element
 * @param {...Content} content
 */
export function fill(element, ...content) {
  /** @type {(item: Content) => void} */
  const add = (item) => (typeof item === 'string' || item instanceof Node ? element.append(item) : item?.forEach(add));
  element.replaceChildren();
  add(content);
  return element;
}

/** @type {(tag: string, classes: string, ...content: Content[]) => HTMLElement} */
export function html(tag, classes, ...content) {
  return fill(Object.assign(document.createElement(tag), { className: classes }), content);
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...content: Content[]) => SVGElement} */
export function svg(tag, attributes, ...content) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  return fill(element, content);
}

/**
 * A button that names a step or a case, for `main.js` to act on.
 * @type {(action: 'step' | 'answer' | 'case' | 'more', number: number, ...content: Content[]) => HTMLElement}
 */
export function button(action, number, ...content) {
  const element = html('button', '', content);
  element.dataset[action] = String(number);
  return element;
}

/** @param {number} share From 0 to 1. */
export function bar(share) {
  const element = html('span', 'bar');
  element.style.width = `${100 * share}%`;
  return element;
}

/**
 * How far to scroll so that a stretch lies in view; its start, if not all of it fits.
 * @type {(stretch: number[], view: number[]) => number}
 */
export const scrollFor = ([start, end], [first, last]) => Math.min(start - first, Math.max(0, end - last));
