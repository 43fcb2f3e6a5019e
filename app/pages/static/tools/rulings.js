// Disputes, and the game master's rulings on them.

import { quoted } from "../play/session.js";
import { drawBeats } from "../table/story.js";
import { openDialog } from "../ui/dialog.js";
import { button, h, patch } from "../ui/dom.js";
import { form, labelled, picker, submitButton, textInput } from "../ui/inputs.js";
import { openAmend } from "./amend.js";

/** @import { Child, Dispute, Line } from "../types.js" */
/** @import { Session } from "../play/session.js" */

/** @type {Record<string, string>} */
const VERDICTS = { uphold: "The entry stands", correct: "The entry was wrong" };

/** @param {Dispute} dispute @param {Child} control */
function drawDispute({ number, by, claim, verdict, reason, remarks }, control = null) {
  const ruling = h(
    "p",
    {},
    h("b", {}, verdict ? `${VERDICTS[verdict]}. ` : "Not yet ruled on."),
    reason,
  );
  return h(
    "div",
    { "data-key": number, class: "offer" },
    h("p", {}, `${by}: ${claim}`),
    ruling,
    remarks.map((text) => h("small", {}, text)),
    control,
  );
}

/** @param {Dispute[]} precedents */
const drawPrecedents = (precedents) =>
  precedents.length > 0 && [
    h("h3", {}, "Earlier rulings on the same rule"),
    precedents.map((each) => drawDispute(each)),
  ];

/** @param {Session} session @param {Line} line */
export function openDispute(session, line) {
  const claim = textInput({ required: true });
  const submit = async () => {
    const entries = await session.send(`dispute ${line.last} ${quoted(claim.value)}`, {
      anyTime: true,
    });
    const precedents = entries
      ? await session.server.read("precedents", { dispute: entries[0] })
      : [];
    if (precedents.length) openDialog("It has come up before", drawPrecedents(precedents));
  };
  openDialog("Dispute", [
    h("div", { class: "line" }, drawBeats(line)),
    form(submit, labelled("What was wrong?", claim), submitButton("Flag it and play on")),
  ]);
  claim.focus();
}

/** No verdict is chosen beforehand, so that Enter cannot give one by accident. @param {Session} session @param {Dispute} dispute */
export async function openRuling(session, dispute) {
  const [{ line }, precedents] = await Promise.all([
    session.server.read("past", { at: dispute.target }),
    session.server.read("precedents", { dispute: dispute.number }),
  ]);
  const verdict = picker(
    "Verdict",
    Object.entries(VERDICTS).map(([value, label]) => ({ value, label })),
    { required: true },
  );
  const reason = textInput({ required: true });
  const submit = async () => {
    const [given] = verdict.values();
    const ruled = await session.send(`ruling ${dispute.number} ${given} ${quoted(reason.value)}`, {
      anyTime: true,
    });
    if (ruled && given === "correct" && line.steps.some((step) => step.amendable))
      openAmend(session, line, reason.value);
  };
  openDialog("Ruling", [
    h("div", { class: "line" }, drawBeats(line)),
    drawDispute(dispute),
    form(submit, verdict.element, labelled("Reason", reason), submitButton("Give the ruling")),
    drawPrecedents(precedents),
  ]);
}

/** @param {Session} session */
export async function openRulings(session) {
  const disputes = await session.server.read("rulings");
  const list = h("div", { class: "stack" });
  const matches = (/** @type {Dispute} */ { by, claim, reason, rules }) =>
    [by, claim, reason, ...rules].join(" ").toLowerCase().includes(search.value.toLowerCase());
  const control = (/** @type {Dispute} */ each) =>
    session.isGm &&
    button(each.verdict ? "Change the ruling" : "Rule", () => openRuling(session, each));
  const draw = () =>
    patch(
      list,
      disputes.filter(matches).map((each) => drawDispute(each, control(each))),
    );
  const search = textInput({ type: "search", oninput: draw });
  draw();
  const none = h(
    "p",
    { class: "hint" },
    "Nothing has been disputed. Tap a line of the story to dispute it.",
  );
  openDialog(
    "Disputes and rulings",
    disputes.length ? [labelled("Search by words or rule", search), list] : none,
  );
}
