// The live table: the screen, kept up with one seat's session.

import { Screen } from "../table/screen.js";
import { openBriefing } from "../tools/campaign.js";
import { mountChronicle } from "../tools/chronicle.js";
import { openEntry } from "../tools/entry.js";
import { openMenu } from "../tools/menu.js";
import { isDialogOpen } from "../ui/dialog.js";
import { h, iconButton, patch } from "../ui/dom.js";
import { recall, remember } from "../ui/memory.js";
import { Dock } from "./dock.js";
import { cardControls, tableControls } from "./menus.js";

/** @import { Session } from "./session.js" */

/** The briefing opens by itself once, when a quest begins. @param {Session} session */
function briefOnce(session) {
  const begun = session.lines.findLast(
    (line) => !line.abandoned && line.beats.some((beat) => beat.topic === "quest"),
  );
  const briefed = Number(recall("briefed"));
  if (!begun || begun.number <= briefed || isDialogOpen()) return;
  remember("briefed", begun.number);
  // An amend of an earlier quest gives this one's start a new number.
  if (!(begun.replayed && briefed)) openBriefing(session);
}

/** @param {Session} session */
export function showTable(session) {
  const screen = new Screen(
    (line) => openEntry(session, line),
    (entry) => session.lookBack(entry),
  );
  const dock = new Dock(session, screen.dock);
  const alarm = h("p", { class: "alarm", role: "alert" });
  const draw = () => {
    const { table, past, lines, brokenReceipt } = session;
    const changed = dock.putBacks.flatMap((each) => each.figures);
    screen.show(
      past ?? table,
      past ? cardControls(session) : { ...tableControls(session), changed },
    );
    screen.story.show(lines, lines[0].number > 1 ? () => session.readEarlier() : null);
    screen.showLatest(session.fresh);
    const caption = past
      ? `Entry ${past.line.last}${past.line.abandoned ? ", undone" : ""}`
      : "Now";
    screen.timeline.set(past?.line.last ?? table.last, table.last, caption);
    screen.element.dataset.entry = String(table.last);
    patch(
      alarm,
      brokenReceipt &&
        `History was rewritten or cut short: your receipt ${brokenReceipt} no longer holds.`,
    );
    dock.show();
    briefOnce(session);
  };
  screen.tools.append(
    iconButton("undo-2", "Undo", () => session.send("undo")),
    iconButton("redo-2", "Redo", () => session.send("redo")),
    iconButton("menu", "Menu", () => openMenu(session)),
  );
  mountChronicle(session, screen.dock);
  screen.dock.prepend(alarm);
  document.body.append(screen.element);
  session.addEventListener("change", draw);
  session.addEventListener("acted", () => screen.story.follow());
  session.server.listen((version) => session.hear(version));
  draw();
}
