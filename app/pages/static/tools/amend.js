// Correcting an old entry: choose what should have been, see what follows, and accept it.

import { commandList, lineOf, openForm } from "../play/forms.js";
import { QuestionPanel } from "../play/question.js";
import { drawBeat, drawBeats, tasksOr } from "../table/story.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, h, labelOf } from "../ui/dom.js";
import { folded, form, labelled, submitButton, textInput } from "../ui/inputs.js";

/** @import { Beat, Child, Command, Line, Question, Reads, Step } from "../types.js" */
/** @import { Session } from "../play/session.js" */
/** @typedef {{entry: number, reason: string, replace?: string, insert?: string, remove?: boolean, drop?: boolean, answers: string[]}} Change */

/** @param {string} heading @param {Child[]} texts */
const listed = (heading, texts) =>
  texts.length > 0 &&
  h(
    "div",
    {},
    h("h3", {}, heading),
    h(
      "ul",
      {},
      texts.map((text) => h("li", {}, text)),
    ),
  );

/** @param {string} heading @param {Beat[]} beats @param {string} style */
const told = (heading, beats, style) =>
  beats.length > 0 &&
  h("div", {}, h("h3", {}, heading), h("div", { class: style }, beats.map(drawBeat)));

/** @param {Question} question @param {(line: string) => unknown} reply */
function drawQuestion(question, reply) {
  const panel = new QuestionPanel();
  panel.show(question, reply);
  return panel.element;
}

/** @param {Session} session @param {Change} change */
async function preview(session, change) {
  const found = await session.server.write("amend", change);
  const [needed] = found.needed;
  if (needed) {
    const answer = (/** @type {string} */ line) =>
      preview(session, { ...change, answers: [...change.answers, line] });
    return openDialog("The correction needs an answer", drawQuestion(needed, answer));
  }
  const reason = textInput({ value: change.reason });
  const accept = async () => {
    await session.server.write("amend", { ...change, reason: reason.value, seen: found.seen });
    closeDialog();
  };
  const drop = button("Drop those, and look again", () =>
    preview(session, { ...change, drop: true }),
  );
  openDialog("If you accept this", [
    told("No longer true", found.was, "line abandoned"),
    told("Instead", found.now, "line"),
    listed("New rolls", found.rolls),
    listed(
      found.ready ? "Later commands that are dropped" : "Later commands that become illegal",
      found.illegal.map(({ beats, reason }) => [
        beats.map((beat) => h("s", {}, beat.text)),
        ` ${reason}`,
      ]),
    ),
    listed("On the real table", tasksOr(found.tasks)),
    found.ready
      ? form(accept, labelled("Reason, for the record", reason), submitButton("Accept"))
      : drop,
  ]);
}

/** Every command that could have been given then. @param {Session} session @param {Reads["alternatives"]} then @param {(line: string) => unknown} onLine @returns {Child} */
function drawCommands(session, { actions, commands }, onLine) {
  const options = actions.map(({ line, actor, verb, label }) =>
    h(
      "option",
      { value: line },
      [session.card(actor)?.name ?? labelOf(actor), `${labelOf(verb)} ${label}`.trim()]
        .filter(Boolean)
        .join(": "),
    ),
  );
  const list = h("select", { required: true }, h("option", { value: "" }, "Choose…"), options);
  const choose = (/** @type {Command} */ command) => openForm(session, command, { onLine });
  return [
    form(
      () => onLine(list.value),
      labelled("What should have been done", list),
      submitButton("Preview"),
    ),
    folded(
      "Another command",
      commandList(
        [
          ["All commands", commands.filter((command) => command.open && command.verb !== "allow")],
          ["Out of turn", commands.filter((command) => !command.open && command.actor)],
        ],
        choose,
      ),
    ),
  ];
}

/** The entry's own command, as a form that holds what it said. @param {Session} session @param {Reads["alternatives"]} then @param {Step} step @param {(line: string) => unknown} onLine */
function drawSame(session, { commands }, step, onLine) {
  const [, verb, ...words] = step.command.split(" ");
  const command = commands.find((each) => each.actor && each.verb === verb);
  if (!command || step.command.startsWith("gm ")) return null;
  const given = command.parameters.map(({ required, keyword, choices }, n) => {
    if (keyword) return words.find((_, at) => words[at - 1] === keyword);
    return required || choices.some((choice) => choice.value === words[n]) ? words[n] : undefined;
  });
  // The form cannot hold every line, and must drop nothing but dice, which are on record.
  const held = (lineOf(command, given) ?? "").split(" ").slice(2);
  const isWhole =
    held.every((word, n) => word === words[n]) && /^(dice|\d+|)$/.test(words[held.length] ?? "");
  if (!isWhole || step.command.includes('"')) return null;
  return button(`Change the details: ${command.label}…`, () =>
    openForm(session, command, { given, onLine }),
  );
}

/** @param {Session} session @param {Line} line @param {Step} step @param {string} reason @param {string} figure Who acted, if not the entry's own figure. */
async function openStep(session, line, step, reason, figure = "") {
  const then = await session.server.read("alternatives", { entry: step.number, figure });
  const who = h(
    "select",
    { onchange: () => openStep(session, line, step, reason, who.value) },
    then.figures.map(({ value, label }) =>
      h("option", { value, selected: value === then.actor }, label),
    ),
  );
  const start = (/** @type {Partial<Change>} */ how) =>
    preview(session, { entry: step.number, reason, answers: [], ...how });
  const replace = (/** @type {string} */ text) => start({ replace: text });
  const typed = textInput({ value: step.command, required: true, autocapitalize: "off" });
  const steps = line.steps.filter((each) => each.amendable);
  const drawStep = (/** @type {Step} */ each) =>
    button(each.asked || "The action itself", () => openStep(session, line, each, reason), {
      "aria-pressed": String(each === step),
    });
  openDialog("Amend", [
    h("div", { class: "line" }, drawBeats(line)),
    steps.length > 1 && [
      h("h3", {}, "Which part was wrong?"),
      h("div", { class: "row" }, steps.map(drawStep)),
    ],
    then.question && h("h3", {}, "What should it have been?"),
    !then.question &&
      then.actor && [labelled("Who acted", who), drawSame(session, then, step, replace)],
    then.question ? drawQuestion(then.question, replace) : drawCommands(session, then, replace),
    !then.question && [
      button("It should not have happened", () => start({ remove: true })),
      folded(
        "Something was left out before it",
        drawCommands(session, then, (text) => start({ insert: text })),
      ),
    ],
    folded(
      "Type it instead",
      form(() => replace(typed.value), labelled("Command", typed), submitButton("Preview this")),
    ),
  ]);
}

/** @param {Session} session @param {Line} line */
export function openAmend(session, line, reason = "") {
  const step = line.steps.findLast((each) => each.amendable);
  return step && openStep(session, line, step, reason);
}
