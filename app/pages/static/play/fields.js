// A control for each kind of parameter. Each gives back the words that it adds to a command.

import { Board, inchesBetween } from "../table/board.js";
import { button, h, icon } from "../ui/dom.js";
import { labelled, picker, section, stepper, textInput, tick } from "../ui/inputs.js";
import { quoted } from "./session.js";

/** @import { Frame, Kind, Parameter, Point } from "../types.js" */
/** @import { Picker } from "../ui/inputs.js" */
/** The table, and the figure that acts on it. @typedef {{frame: Frame, actor: string}} Scene */
/** @typedef {(parameter: Parameter, given: string[], scene: Scene) => Picker} Control */

/** @type {Control} */
function numberControl({ label, least, most, required }, given) {
  const start = required ? Math.min(most ?? 1, Math.max(least ?? 1, 1)) : "";
  const { element, input } = stepper(label, { least, most, required, value: given[0] ?? start });
  return { element: section(label, element), values: () => [input.value].filter(Boolean) };
}

/** @type {Control} */
function flagControl({ label, choices, name }, given) {
  const { element, input } = tick(choices[0]?.label ?? label, given.length > 0);
  return { element, values: () => (input.checked ? [choices[0]?.value ?? name] : []) };
}

/** @type {Control} */
function statControl({ label, choices }) {
  const rows = choices.map(({ value, label: name }) => {
    const signs = [
      ["=", "is"],
      ["+", "up by"],
      ["-", "down by"],
    ].map(([sign, text]) => h("option", { value: sign }, text));
    const how = h("select", { "aria-label": `${name}: how` }, signs);
    const amount = h("input", { type: "number", min: 0, "aria-label": name });
    const word = () => amount.value && `${value}${how.value}${amount.value}`;
    return { element: h("div", { class: "stat-row" }, h("span", {}, name), how, amount), word };
  });
  return {
    element: section(
      label,
      rows.map((row) => row.element),
    ),
    values: () => rows.map((row) => row.word()).filter(Boolean),
  };
}

/** @type {Control} */
function placeControl({ label, many, required }, given, { frame, actor }) {
  const input = textInput({
    value: given.join(" "),
    required,
    "aria-label": label,
    autocapitalize: "off",
  });
  const values = () => input.value.split(/\s+/).filter(Boolean);
  if (!frame.picture) return { element: section(label, input), values };
  const board = new Board();
  const from = frame.picture.tokens.find((token) => token.figure === actor);
  const { cell } = frame.picture;
  /** @type {Point[]} */
  let points = [];
  /** @param {string} place @param {Point} point */
  const pick = (place, [x, y]) => {
    /** @type {Point} */
    const pin = cell ? [x - (x % cell) + cell / 2, y - (y % cell) + cell / 2] : [x, y];
    points = many ? [...points, pin] : [pin];
    input.value = [...(many ? values() : []), place].join(" ");
    board.mark(points, from && !cell ? inchesBetween([from.x, from.y], pin) : "");
  };
  const clear = () => {
    input.value = "";
    points = [];
    board.mark(points);
  };
  const onFigure = (/** @type {string} */ id) => {
    const token = frame.picture?.tokens.find((each) => each.figure === id);
    if (token) pick(frame.cards.find((card) => card.id === id)?.place ?? "", [token.x, token.y]);
  };
  const opener = button([icon("map"), "Pick on the map"], () => {
    opener.replaceWith(button("Clear", clear));
    element.append(board.element);
    board.show(frame, { selected: actor, onPlace: pick, onFigure });
    board.element.scrollIntoView({ block: "nearest" });
  });
  const element = section(label, h("div", { class: "beside" }, input, opener));
  return { element, values };
}

/** Choices, and beside them a place for text if other words are taken too. @type {Control} */
function choiceControl(parameter, given, scene) {
  const { label, kind, choices, many, required, quoted: takesQuotes, also } = parameter;
  const known = (/** @type {string} */ word) => choices.some((choice) => choice.value === word);
  const others = given.filter((word) => !known(word));
  const open = kind === "text" || takesQuotes || (!choices.length && required) || others.length > 0;
  const extra = also
    ? CONTROLS[also](
        { ...parameter, kind: also, also: null, label: `${label}: or a ${also}`, required: false },
        others,
        scene,
      )
    : null;
  const input = textInput({
    value: extra ? "" : others.join(" "),
    required: required && !choices.length,
  });
  const typed = () => {
    const text = input.value.trim();
    return text ? [takesQuotes && !known(text) ? quoted(text) : text] : [];
  };
  if (!choices.length && !extra)
    return { element: open ? labelled(label, input) : h("div"), values: typed };
  const entries = choices.map((choice) => ({
    ...choice,
    icon: scene.frame.cards.find((card) => card.id === choice.value)?.icon,
  }));
  const none = required || many ? [] : [{ value: "", label: "Not given" }];
  const chosen =
    given.length || !required || choices.length > 1 ? given : choices.map((choice) => choice.value);
  const list = picker(label, [...none, ...entries], {
    many,
    required: required && !open && !extra,
    chosen,
  });
  const element = h(
    "div",
    { class: "stack" },
    list.element,
    extra?.element,
    open && !extra && labelled(`${label}: or something else`, input),
  );
  const values = () => {
    const own = extra?.values() ?? typed();
    return many ? [...list.values(), ...own] : [...own, ...list.values()].slice(0, 1);
  };
  return { element, values };
}

/** @type {Record<Kind, Control>} */
const CONTROLS = {
  number: numberControl,
  flag: flagControl,
  stat: statControl,
  place: placeControl,
  point: placeControl,
  figure: choiceControl,
  choice: choiceControl,
  text: choiceControl,
};

/** A field that is drawn afresh for each value of the one before it. @param {Picker} before @param {Parameter} parameter @param {string[]} given @param {Scene} scene @returns {Picker} */
export function fieldAfter(before, parameter, given, scene) {
  const draw = (/** @type {string[]} */ words) => {
    const choices = parameter.choices_after[before.values()[0]] ?? [];
    return fieldFor({ ...parameter, choices }, words, scene);
  };
  let field = draw(given);
  const element = h("div", {}, field.element);
  before.element.addEventListener("change", () => {
    field = draw([]);
    element.replaceChildren(field.element);
    element.dispatchEvent(new Event("change"));
  });
  return { element, values: () => field.values() };
}

/** @type {Control} */
export function fieldFor(parameter, given, scene) {
  const { element, values } = CONTROLS[parameter.kind](parameter, given, scene);
  element.dataset.parameter = parameter.name;
  const words = () =>
    values().length && parameter.keyword ? [parameter.keyword, ...values()] : values();
  return { element, values: words };
}
