// One line of the story: why it went as it did, and what can be done about it.

import { drawBeats } from "../table/story.js";
import { drawWhy } from "../table/why.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, fill, h, icon } from "../ui/dom.js";
import { openAmend } from "./amend.js";
import { openDispute } from "./rulings.js";

/** @import { Line } from "../types.js" */
/** @import { Session } from "../play/session.js" */

/** @param {Session} session @param {Line} line */
export async function openEntry(session, line) {
  const look = () => {
    closeDialog();
    return session.lookBack(line.last);
  };
  const amendable = session.isGm && !line.abandoned && line.steps.some((step) => step.amendable);
  const detail = h("div", { class: "stack" });
  const choices = [
    button([icon("history"), "Show the table then"], look),
    button([icon("scale"), "Dispute"], () => openDispute(session, line)),
    amendable && button([icon("pencil"), "Amend"], () => openAmend(session, line)),
    session.isGm &&
      button([icon("undo-2"), "Undo to just after this"], () =>
        session.send(`undo to ${line.last}`),
      ),
  ];
  const told = h("div", { class: line.abandoned ? "line abandoned" : "line" }, drawBeats(line));
  openDialog(`Entry ${line.number}`, [told, h("div", { class: "row" }, choices), detail], "form");
  fill(detail, drawWhy(await session.server.read("why", { entry: line.last })));
}
