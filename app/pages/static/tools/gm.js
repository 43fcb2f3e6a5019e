// The game master's commands.

import { commandList, openAllCommands, openForm } from "../play/forms.js";
import { openDialog } from "../ui/dialog.js";
import { grouped } from "../ui/dom.js";

/** @import { Command } from "../types.js" */
/** @import { Session } from "../play/session.js" */

const HEADINGS = ["Figures", "The board and the quest", "Seats and rules"];
const SETTINGS = ["seat", "dice", "cards", "option", "rule", "pack", "content", "fresh-luck"];

/** @param {Session} session */
export async function gmCommands(session) {
  return (await session.server.read("commands")).filter((command) => command.by === "gm");
}

/** @param {Command} command */
function headingOf({ verb, parameters }) {
  if (SETTINGS.includes(verb)) return HEADINGS[2];
  return parameters[0]?.kind === "figure" ? HEADINGS[0] : HEADINGS[1];
}

/** @param {Session} session */
export async function openGmCommands(session) {
  const groups = grouped(await gmCommands(session), headingOf).sort(
    ([a], [b]) => HEADINGS.indexOf(a) - HEADINGS.indexOf(b),
  );
  const choose = (/** @type {Command} */ command) =>
    command.verb === "allow"
      ? openAllCommands(session, { allowed: true })
      : openForm(session, command);
  openDialog("The game master's word", commandList(groups, choose), "menu");
}

/** @param {Session} session @param {string} verb @param {string[]} given */
export async function openGmForm(session, verb, given = []) {
  const command = (await gmCommands(session)).find((each) => each.verb === verb);
  if (command) openForm(session, command, { given });
}
