// Answering whatever the rules ask: real dice, cards, choices and words.

import { drawDie } from "../table/dice.js";
import { button, fill, h, labelOf, patch } from "../ui/dom.js";
import { folded, form, picker, stepper, submitButton, textInput } from "../ui/inputs.js";
import { tile } from "./forms.js";

/** @import { Answer, Child, Question } from "../types.js" */
/** @typedef {(line: string) => unknown} Reply */

const MOST_TILES = 8;

/** @param {Question} question */
const dieOf = ({ faces }) => (faces.every((face) => Number(face)) ? `d${faces.length}` : "symbols");

/** @param {Question} question @param {Reply} reply */
function drawFaces(question, reply) {
  /** @type {string[]} */
  const tapped = [];
  const tray = h("span", { class: "throw tray" });
  const drawTray = () => {
    const slots = Array.from({ length: question.dice }, (_, n) =>
      drawDie(tapped[n] ?? "", dieOf(question)),
    );
    const takeBack = () => {
      tapped.pop();
      drawTray();
    };
    patch(
      tray,
      question.dice > 1 && slots,
      tapped.length > 0 && button("Take one back", takeBack, { class: "quiet" }),
    );
  };
  const tap = (/** @type {string} */ face) => {
    // The last die is not kept, so that it can be tapped again if the answer does not go through.
    if (tapped.length + 1 === question.dice) return reply(`dice ${[...tapped, face].join(" ")}`);
    tapped.push(face);
    drawTray();
  };
  drawTray();
  const drawFace = (/** @type {string} */ face) =>
    button(drawDie(face, dieOf(question)), () => tap(face), {
      class: "face",
      "aria-label": labelOf(face),
    });
  return h("div", { class: "row" }, question.faces.map(drawFace), tray);
}

/** @param {Question} question @param {Reply} reply @returns {Child} */
function drawRoll(question, reply) {
  const isFace = (/** @type {string} */ word) => question.faces.includes(word);
  const scores = question.answers.filter((answer) => !answer.args.every(isFace));
  const faces = question.faces.length > 0 && drawFaces(question, reply);
  if (!scores.length) return faces;
  return [
    drawButtons(scores, reply),
    faces && h("small", {}, "Or tap each die as it fell:"),
    faces,
  ];
}

/** @param {Answer[]} answers @param {Reply} reply */
function drawButtons(answers, reply) {
  const wordy = answers.length <= MOST_TILES && answers.some((answer) => answer.help);
  const drawAnswer = (/** @type {Answer} */ { label, help, line }) =>
    wordy
      ? tile("", label, help, () => reply(line))
      : button(label, () => reply(line), { class: "primary", title: help });
  return h("div", { class: wordy ? "tiles answers" : "row answers" }, answers.map(drawAnswer));
}

/** @param {Question} question @param {Reply} reply */
function drawSeveral({ answers, verb }, reply) {
  const [nobody, ...rest] = answers;
  const entries = rest.slice(0, -1).map(({ args, label }) => ({ value: args.join(" "), label }));
  const list = picker("Tick any number", entries, { many: true });
  const submit = () =>
    reply(list.values().length ? `${verb} ${list.values().join(" ")}` : nobody.line);
  return [
    drawButtons([nobody, ...rest.slice(-1)], reply),
    form(submit, list.element, submitButton("These")),
  ];
}

/** An answer such as "50 gold" is only a sample, so its number can be changed. @param {string} verb @param {Answer} answer @param {Reply} reply */
function drawAmount(verb, { args: [amount, ...unit] }, reply) {
  const label = labelOf(unit.join(" ")) || "Number";
  const { element, input } = stepper(label, { least: 0, value: amount, required: true });
  const row = h("div", { class: "row" }, element, h("button", { class: "primary" }, label));
  return form(() => reply([verb, input.value, ...unit].join(" ")), row);
}

/** @param {Question} question @param {Reply} reply */
function drawOwnWords({ verb }, reply) {
  const input = textInput({
    required: true,
    "aria-label": "Another answer",
    placeholder: "In your own words",
  });
  return form(
    () => reply(`${verb} ${input.value}`),
    h("div", { class: "beside" }, input, h("button", {}, "Answer")),
  );
}

/** @param {Question} question @param {Reply} reply @returns {Child} */
function drawAnswers(question, reply) {
  const { verb, answers } = question;
  if (!answers.length) return h("p", { class: "hint" }, `Waiting for ${question.waitsFor}.`);
  if (verb === "dice") return drawRoll(question, reply);
  if (question.several) return drawSeveral(question, reply);
  const isAmount = (/** @type {Answer} */ answer) => /^\d+$/.test(answer.args[0]);
  if (verb === "found") {
    const amounts = answers.filter(isAmount).map((answer) => drawAmount(verb, answer, reply));
    return [
      drawButtons(
        answers.filter((answer) => !isAmount(answer)),
        reply,
      ),
      h("div", { class: "row" }, amounts),
      drawOwnWords(question, reply),
    ];
  }
  const mayBeOther = verb === "card" || answers.every(isAmount);
  return [
    drawButtons(answers, reply),
    mayBeOther && folded("Something else", drawOwnWords(question, reply)),
  ];
}

/** It is drawn once for each question, so that nothing that others do wipes what is half entered. */
export class QuestionPanel {
  element = h("div", { class: "question stack" });
  #shown = "";

  /** @param {Question | null} question @param {Reply} reply */
  show(question, reply) {
    const key = JSON.stringify(question);
    if (key === this.#shown) return;
    this.#shown = key;
    fill(this.element, question && [h("h2", {}, question.text), drawAnswers(question, reply)]);
  }
}
