// The plain parts of forms.

import { grouped, h, icon, iconButton } from "./dom.js";

/** @import { Child } from "../types.js" */
/** @typedef {{value: string, label: string, help?: string, group?: string, icon?: string}} Entry */
/** @typedef {{element: HTMLElement, values: () => string[]}} Picker */

const MOST_TILES = 14;
let groups = 0;

/** @param {Record<string, unknown>} attributes */
export function textInput(attributes = {}) {
  return h("input", { type: "text", autocomplete: "off", ...attributes });
}

/** @param {string} label @param {Child} control @param {string} help */
export function labelled(label, control, help = "") {
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    control,
    help && h("small", {}, help),
  );
}

/** Not a fieldset, whose legend WebKit counts twice until the page jumps. @param {string} label @param {Child[]} content */
export function section(label, ...content) {
  return h(
    "div",
    { class: "field", role: "group", "aria-label": label },
    h("span", {}, label),
    content,
  );
}

/** @param {string} label @param {Child[]} content */
export function folded(label, ...content) {
  return h("details", {}, h("summary", {}, label), h("div", { class: "stack" }, content));
}

/** @param {() => unknown} submit @param {Child[]} content */
export function form(submit, ...content) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: "stack", onsubmit }, content);
}

/** @param {string} label */
export const submitButton = (label) => h("button", { class: "primary wide" }, label);

/**
 * A number between minus and plus.
 * @param {string} label
 * @param {{least?: number | null, most?: number | null, value?: string | number, required?: boolean}} limits
 */
export function stepper(label, { least = null, most = null, value = "", required = false }) {
  const input = h("input", {
    type: "number",
    min: least,
    max: most,
    value,
    required,
    "aria-label": label,
  });
  const step = (/** @type {number} */ by) => {
    const next = Number(input.value) + by;
    input.value = String(Math.max(least ?? -Infinity, Math.min(most ?? Infinity, next)));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const less = iconButton("minus", `${label}: less`, () => step(-1));
  const more = iconButton("plus", `${label}: more`, () => step(1));
  return { element: h("span", { class: "stepper" }, less, input, more), input };
}

/**
 * Radio buttons or checkboxes drawn as tiles, or for one of very many, a list that drops down.
 * @param {string} label @param {Entry[]} entries
 * @param {{many?: boolean, required?: boolean, chosen?: string[]}} how
 * @returns {Picker}
 */
export function picker(label, entries, { many = false, required = false, chosen = [] } = {}) {
  if (entries.length > MOST_TILES && !many) return dropDown(label, entries, required, chosen[0]);
  const name = `group-${++groups}`;
  const wordy = entries.some((entry) => entry.help);
  const tile = (/** @type {Entry} */ { value, label, help, icon: emblem = "" }) => {
    const kind = many ? { type: "checkbox" } : { type: "radio", required };
    const input = h("input", { ...kind, name, value, checked: chosen.includes(value) });
    return h(
      "label",
      { class: "tile" },
      input,
      icon(emblem),
      h("span", {}, h("b", {}, label), help && h("small", {}, help)),
    );
  };
  const byGroup = grouped(entries, (entry) => entry.group ?? "");
  const element = section(
    label,
    byGroup.map(([group, members]) => [
      byGroup.length > 1 && group && h("small", {}, group),
      h("div", { class: wordy ? "tiles" : "row" }, members.map(tile)),
    ]),
  );
  const ticked = () => [...element.querySelectorAll("input")].filter((input) => input.checked);
  return {
    element,
    values: () =>
      ticked()
        .map((input) => input.value)
        .filter(Boolean),
  };
}

/** @param {string} label @param {Entry[]} entries @param {boolean} required @returns {Picker} */
export function dropDown(label, entries, required, chosen = "") {
  const option = (/** @type {Entry} */ { value, label }) =>
    h("option", { value, selected: value === chosen }, label);
  const help = h("small");
  const describe = () => {
    help.textContent = entries.find((entry) => entry.value === select.value)?.help ?? "";
  };
  const select = h(
    "select",
    { required, onchange: describe, "aria-label": label },
    !entries.some((entry) => entry.value === "") && h("option", { value: "" }, "Choose…"),
    grouped(entries, (entry) => entry.group ?? "").map(([group, members]) =>
      group ? h("optgroup", { label: group }, members.map(option)) : members.map(option),
    ),
  );
  describe();
  return { element: labelled(label, [select, help]), values: () => [select.value].filter(Boolean) };
}

/** @param {string} label @param {boolean} checked */
export function tick(label, checked = false) {
  const input = h("input", { type: "checkbox", checked });
  return { element: h("label", { class: "tile" }, input, h("b", {}, label)), input };
}
