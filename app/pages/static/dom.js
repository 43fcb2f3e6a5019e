// Building elements. Text only ever becomes a text node, so users' words cannot become markup.
"use strict";

const $ = (id) => document.getElementById(id);
const words = (name) => name.replaceAll("-", " ");
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const h = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const button = (text, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, text);

// Replaces an element's children, and keeps the keyboard where it was.
function fill(element, ...children) {
  const name = (each) => each.getAttribute("aria-label") ?? each.textContent;
  const focused = element.contains(document.activeElement) && name(document.activeElement);
  element.replaceChildren(...present(children));
  if (focused === false) return;
  const stops = [...element.querySelectorAll("button, input, [tabindex]")];
  (stops.find((each) => name(each) === focused) ?? stops[0])?.focus({ preventScroll: true });
}

// Makes a shape on the board work as a button, by keyboard too.
const pressable = (label, action) => ({
  role: "button",
  tabindex: 0,
  "aria-label": label,
  onclick: (event) => { event.stopPropagation(); action(); },
  onkeydown: (event) => {
    if (event.key === "Enter" || event.key === " ") { event.preventDefault(); action(); }
  },
});

function openDialog(title, ...children) {
  const dialog = $("dialog");
  const close = button("Close", () => dialog.close(), { class: "quiet" });
  fill(dialog, h("div", { class: "dialog-head" }, h("h2", { id: "dialog-title" }, title), close), children);
  if (!dialog.open) dialog.showModal();
}

const field = (text, input) => h("label", { class: "field" }, h("span", {}, text), input);

const form = (submit, ...children) =>
  h("form", { onsubmit: (event) => { event.preventDefault(); submit(event.submitter?.value); } }, children);
