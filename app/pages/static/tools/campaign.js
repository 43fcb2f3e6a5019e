// The beginning and the end of a quest.

import { tile } from "../play/forms.js";
import { quoted } from "../play/session.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { form, submitButton } from "../ui/inputs.js";
import { filePicker } from "./files.js";
import { gmCommands } from "./gm.js";

/** @import { Session } from "../play/session.js" */

/** Words between backticks are a command. @param {string} text */
const withCode = (text) => text.split("`").map((part, n) => (n % 2 ? h("code", {}, part) : part));

/** @param {Session} session */
export async function openBriefing(session) {
  const briefing = await session.server.read("briefing");
  const paragraphs = (briefing?.text || "This quest has no briefing.").split(/\n\s*\n/);
  const content = [
    h(
      "div",
      { class: "briefing" },
      paragraphs.map((text) => h("p", {}, withCode(text))),
    ),
    button("To the table", closeDialog, { class: "primary wide" }),
  ];
  openDialog(briefing?.title ?? "Briefing", content);
}

/** @param {Session} session */
export function openOutcome(session) {
  const choices = [
    tile("trophy", "Won", "The heroes have done what they came for.", () => session.send("gm won")),
    tile("skull", "Lost", "They have failed, fled or fallen.", () => session.send("gm lost")),
  ];
  openDialog(
    `How did the ${session.table.atStake} end?`,
    h("div", { class: "tiles" }, choices),
    "menu",
  );
}

/** @param {Session} session */
export async function openNextQuest(session) {
  const [commands, files] = await Promise.all([gmCommands(session), session.server.read("files")]);
  const samples = commands.find((command) => command.verb === "quest")?.parameters[0].choices ?? [];
  // With no positions, the quest is played from its printed page.
  const printed = samples.filter((sample) => sample.value === "printed" && !session.table.mapped);
  const quest = filePicker(session.server, "Quest", [...new Set([...printed, ...samples])], files);
  const hint = h("p", { class: "hint" }, "The party can shop, rest and change before it departs.");
  const submit = () => session.send(`gm quest ${quoted(quest.values().join())}`);
  openDialog(
    "The next quest",
    form(submit, quest.element, hint, submitButton("Choose it")),
    "form",
  );
}
