// The form for any command, built from its description alone.

import { openDialog, warn } from "../ui/dialog.js";
import { button, h, icon } from "../ui/dom.js";
import {
  folded,
  form,
  labelled,
  section,
  stepper,
  submitButton,
  textInput,
  tick,
} from "../ui/inputs.js";
import { fieldAfter, fieldFor } from "./fields.js";
import { quoted } from "./session.js";

/** @import { Child, Command, Parameter } from "../types.js" */
/** @import { Picker } from "../ui/inputs.js" */
/** @import { Session } from "./session.js" */
/**
 * `given` fills in parameters, by position. With `onLine` the command is handed over, and not sent.
 * @typedef {{given?: (string | undefined)[], onLine?: (line: string) => void, allowed?: boolean}} Use
 */

const MOST_UNFOLDED = 3;

/** @param {Command} command */
const headOf = ({ by, actor, verb }) => [by === "gm" ? "gm" : actor, verb].filter(Boolean);

/** Values by position: `word` for the first parameter that `fits`. @param {Command} command @param {(parameter: Parameter) => boolean} fits @param {string} word */
export function givenWhere({ parameters }, fits, word) {
  const at = parameters.findIndex(fits);
  return at < 0 ? null : parameters.map((_, n) => (n === at ? word : undefined));
}

/** The line for a command, or null if it needs more than is given. @param {Command} command @param {(string | undefined)[]} given */
export function lineOf(command, given) {
  if (command.parameters.some((parameter, n) => parameter.required && !given[n])) return null;
  const words = command.parameters.flatMap(({ keyword }, n) =>
    given[n] ? [keyword, given[n]] : [],
  );
  return [...headOf(command), ...words].filter(Boolean).join(" ");
}

/** Whether a parameter leaves a person anything to decide. @param {Parameter} parameter */
function isOpen({ kind, choices, quoted: takesText, also, many, choices_after }) {
  const listed = ["choice", "figure"].includes(kind) && !Object.keys(choices_after).length;
  return !listed || takesText || also !== null || many || choices.length > 1;
}

/** The line for a command that can be filled in only one way, and otherwise null. @param {Command} command @param {(string | undefined)[]} given */
export function onlyLine(command, given = []) {
  const { by, parameters } = command;
  // The GM's own commands take a reason, and so always have something to fill in.
  if (by === "gm" || parameters.some((parameter, n) => !given[n] && isOpen(parameter))) return null;
  const usual = (/** @type {Parameter} */ { required, choices }) =>
    required ? choices[0]?.value : undefined;
  return lineOf(
    command,
    parameters.map((parameter, n) => given[n] ?? usual(parameter)),
  );
}

/** Whether the phase allows a command, and the rules either offer some use of it or list none. @param {Session} session @param {Command} command */
export const isOnOffer = ({ table }, { open, listed, verb, actor }) =>
  open && (!listed || table.actions.some((each) => each.verb === verb && each.actor === actor));

/** What the GM may add to any command. @param {Command} command @param {boolean} allowed */
function gmsWord(command, allowed) {
  const reason = textInput();
  const because = () => (reason.value.trim() ? [quoted(reason.value.trim())] : []);
  const reasonField = labelled("Reason, for the record", reason);
  if (command.by === "gm")
    return {
      element: reasonField,
      wrap: (/** @type {string[]} */ words) => [...words, ...because()],
    };
  const waive = tick("Allow it even if the rules refuse", allowed);
  const dice = stepper("Extra dice", { least: -9, most: 9 });
  const wrap = (/** @type {string[]} */ words) => {
    const extra = Number(dice.input.value);
    const line = extra ? [...words, `${extra > 0 ? "+" : ""}${extra} dice`] : words;
    return waive.input.checked ? ["gm", "allow", ...line, ...because()] : line;
  };
  const element = folded(
    "The game master's word",
    section("Extra dice", dice.element),
    waive.element,
    reasonField,
  );
  element.open = allowed;
  return { element, wrap };
}

/** @param {Session} session @param {Command} command @param {Use} use */
export function openForm(session, command, { given = [], onLine, allowed = false } = {}) {
  const scene = { frame: session.table, actor: command.actor };
  /** @type {(Picker & {parameter: Parameter, wanted: boolean})[]} */
  const fields = [];
  for (const [n, parameter] of command.parameters.entries()) {
    const words = given[n] ? [given[n]] : [];
    const field = Object.keys(parameter.choices_after).length
      ? fieldAfter(fields[n - 1], parameter, words, scene)
      : fieldFor(parameter, words, scene);
    fields.push({ parameter, wanted: parameter.required || words.length > 0, ...field });
  }
  const rare = fields.filter((field) => !field.wanted).slice(MOST_UNFOLDED);
  const word = session.isGm ? gmsWord(command, allowed) : null;
  const submit = () => {
    const missing = fields.find(({ parameter, values }) => parameter.required && !values().length);
    if (missing) return warn(`${missing.parameter.label} is needed.`);
    const words = [...headOf(command), ...fields.flatMap((field) => field.values())];
    const line = (word?.wrap(words) ?? words).join(" ");
    return onLine ? onLine(line) : session.send(line);
  };
  const who = session.card(command.actor)?.name;
  const body = form(
    submit,
    command.help && h("p", { class: "hint" }, command.help.replaceAll("`", "")),
    fields.filter((field) => !rare.includes(field)).map((field) => field.element),
    rare.length > 0 &&
      folded(
        "More choices",
        rare.map((field) => field.element),
      ),
    word?.element,
    submitButton(command.label),
  );
  openDialog(who ? `${who}: ${command.label}` : command.label, body, onLine ? "stay" : "form");
}

/** A row of a list: a name, and under it what it does. @param {string} emblem @param {string} label @param {string} help @param {() => unknown} act @param {Record<string, unknown>} more */
export function tile(emblem, label, help, act, more = {}) {
  return button(
    [
      icon(emblem),
      h("span", {}, h("b", {}, label), help && h("small", {}, ` ${help.replaceAll("`", "")}`)),
    ],
    act,
    { class: "tile", ...more },
  );
}

/** What a command's tile says: all that it will do, or else that a form follows. @param {Command} command @param {boolean} atOnce */
function captionOf({ label, parameters }, atOnce) {
  if (!atOnce) return `${label}…`;
  const only = parameters.flatMap(({ required, choices }) => (required ? choices[0].label : []));
  return [label, only.join(", ")].filter(Boolean).join(": ");
}

/** Tiles under headings, with a box that narrows them down. @param {[string, Command[]][]} groups @param {(command: Command) => void} choose @param {(command: Command) => unknown} atOnce Whether choosing it acts. @returns {Child} */
export function commandList(groups, choose, atOnce = () => false) {
  const drawTile = (/** @type {Command} */ command) =>
    tile(
      command.icon || "chevron-right",
      captionOf(command, Boolean(atOnce(command))),
      command.help,
      () => choose(command),
      {
        "data-command": `${command.by} ${command.verb}`,
      },
    );
  const lists = groups
    .filter(([, commands]) => commands.length)
    .map(([heading, commands]) =>
      h("div", {}, h("h3", {}, heading), h("div", { class: "tiles" }, commands.map(drawTile))),
    );
  const narrow = () => {
    for (const each of lists.flatMap((list) => [...list.querySelectorAll("button")])) {
      each.hidden = !each.textContent?.toLowerCase().includes(search.value.toLowerCase());
    }
  };
  const search = textInput({
    type: "search",
    placeholder: "Find a command",
    "aria-label": "Find a command",
    oninput: narrow,
  });
  return [search, lists];
}

/** Every command of the figure in hand, and of the table. @param {Session} session @param {Use} use */
export function openAllCommands(session, use = {}) {
  const { commands, actor } = session.table;
  const usable = commands.filter((command) => command.by === "table" || command.actor);
  const open = usable.filter((command) => isOnOffer(session, command));
  const name = session.card(actor)?.name ?? "";
  /** @type {[string, Command[]][]} */
  const groups = [
    [name, open.filter((command) => command.by === "figure")],
    ["The whole table", open.filter((command) => command.by === "table")],
    ["Not at this point", usable.filter((command) => !open.includes(command))],
  ];
  const atOnce = (/** @type {Command} */ command) =>
    open.includes(command) && !use.allowed && onlyLine(command);
  const choose = (/** @type {Command} */ command) => {
    const line = atOnce(command);
    return line ? session.send(line) : openForm(session, command, use);
  };
  openDialog("All commands", commandList(groups, choose, atOnce), "menu");
}
