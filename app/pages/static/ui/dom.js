// Building elements, and changing those on screen no more than is needed. Text is only ever text.

/** @import { Child } from "../types.js" */
/** @typedef {Record<string, unknown>} Attributes */

const HANDLERS = ["onclick", "onkeydown", "oninput", "onchange", "onsubmit"];

/** @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [document.createTextNode(String(child))] : [];
}

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {Child} children */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) Reflect.set(element, name, value || null);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name An icon of the sprite, or nothing. */
export function icon(name) {
  if (!name) return null;
  return svg(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    svg("use", { href: `#icon-${name}` }),
  );
}

/** @param {Child} content @param {() => unknown} act @param {Attributes} attributes */
export function button(content, act, attributes = {}) {
  return h("button", { type: "button", onclick: () => void act(), ...attributes }, content);
}

/** @param {string} name @param {string} label @param {() => unknown} act @param {Attributes} more */
export function iconButton(name, label, act, more = {}) {
  return button(icon(name), act, { class: "round", "aria-label": label, title: label, ...more });
}

/** Class names, each of which is left out unless it is a string. @param {unknown[]} names */
export function classes(...names) {
  return names.filter((name) => name && typeof name === "string").join(" ");
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/**
 * Like `fill`, but keeps each node that is already right, and with it focus, scrolling and
 * transitions. A node with a `data-key` is only ever reused for the same key.
 * @param {Element} parent @param {Child[]} children
 */
export function patch(parent, ...children) {
  const wanted = nodes(children);
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  /** @param {Node} node */
  const kindOf = (node) => `${node.nodeName} ${keyOf(node)}`;
  for (const node of parent.childNodes) {
    const alike = spare.get(kindOf(node));
    if (alike) alike.push(node);
    else spare.set(kindOf(node), [node]);
  }
  const kept = wanted.map((fresh) => update(spare.get(kindOf(fresh))?.shift(), fresh));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Node | undefined} old @param {Node} fresh */
function update(old, fresh) {
  if (!old || old === fresh) return fresh;
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) {
    if (Reflect.get(old, name) !== Reflect.get(fresh, name))
      Reflect.set(old, name, Reflect.get(fresh, name));
  }
  patch(old, [...fresh.childNodes]);
  return old;
}

/** @template T @param {Iterable<T>} items @param {(item: T) => string} nameOf */
export function grouped(items, nameOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) groups.set(nameOf(item), [...(groups.get(nameOf(item)) ?? []), item]);
  return [...groups];
}

/** "white-shield" as "White shield". @param {string} name */
export function labelOf(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
}
