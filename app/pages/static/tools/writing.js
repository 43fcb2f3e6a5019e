// What is typed and not tapped: a note, or a line of the notation.

import { quoted } from "../play/session.js";
import { openDialog } from "../ui/dialog.js";
import { form, labelled, submitButton, textInput, tick } from "../ui/inputs.js";

/** @import { Session } from "../play/session.js" */

/** @param {Session} session */
export function openNote(session) {
  const [text, secret] = [textInput({ required: true }), tick("Keep it private")];
  const submit = () =>
    session.send(`note ${secret.input.checked ? "private " : ""}${quoted(text.value)}`, {
      anyTime: true,
    });
  openDialog(
    "Write a note",
    form(submit, labelled("Note", text), secret.element, submitButton("Add it to the story")),
  );
  text.focus();
}

/** @param {Session} session */
export function openCommandBox(session) {
  const line = textInput({ required: true, autocapitalize: "off", spellcheck: "false" });
  openDialog(
    "Type a command",
    form(() => session.send(line.value), labelled("Command", line), submitButton("Do it")),
    "form",
  );
  line.focus();
}
