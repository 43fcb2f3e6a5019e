// The chronicle, search and printing at the live table, and the greeting for a group that resumes.

import { mountPaper, openPrint } from "../chronicle/paper.js";
import { openChronicle } from "../chronicle/summary.js";
import { VIEWS } from "../chronicle/views.js";
import { button, fill, h, iconButton } from "../ui/dom.js";
import { recall, remember } from "../ui/memory.js";
import { openEntry } from "./entry.js";

/** @import { Archive, Summary } from "../types.js" */
/** @import { Session } from "../play/session.js" */

/** @param {Session} session @returns {Archive} */
function archiveOf(session) {
  const { server } = session;
  return {
    seatName: session.isGm ? "the game master" : session.table.seatName,
    frame: () => session.table,
    quests: () => server.inquire("quests"),
    summary: (span, watch) => server.inquire("summary", span, watch),
    search: (query, watch) => server.inquire("search", String(new URLSearchParams(query)), watch),
    recap: () => server.inquire("recap"),
    openLine: (line) => openEntry(session, line),
  };
}

/** Rows for the menu. */
export const CHRONICLE_VIEWS = VIEWS.map((view) => ({
  ...view,
  open: (/** @type {Session} */ session) => view.open(archiveOf(session)),
}));

/** @param {Summary} evening @param {Archive} archive @param {() => void} dismiss */
function drawGreeting({ title, chapters }, archive, dismiss) {
  return [
    h("h2", {}, "Previously… ", h("small", {}, title)),
    iconButton("x", "Dismiss", dismiss),
    h("p", {}, chapters.at(-1)?.digest),
    h(
      "div",
      { class: "row" },
      button("Read the story", () => openChronicle(archive)),
      button("Set the table up", () => openPrint(archive, "recap")),
    ),
  ];
}

/** The greeting is shown once for each evening that is over, and goes when play moves on. @param {Session} session @param {HTMLElement} dock */
export function mountChronicle(session, dock) {
  const archive = archiveOf(session);
  const greeting = h("section", { class: "previously", "aria-label": "Previously" });
  const dismiss = () => fill(greeting);
  let entry = session.table.entry;
  const greet = async () => {
    entry = session.table.entry;
    // Play can go on without a greeting, and the table reports any trouble itself.
    const evening = await session.server.inquire("previously").catch(() => null);
    if (!evening || entry !== session.table.entry || recall("greeted") === String(evening.ended))
      return;
    remember("greeted", evening.ended);
    fill(greeting, drawGreeting(evening, archive, dismiss));
  };
  session.addEventListener("change", () => entry !== session.table.entry && dismiss());
  // A page may have been left open since the last evening.
  document.addEventListener("visibilitychange", () => document.hidden || greet());
  dock.prepend(greeting);
  mountPaper(archive);
  greet();
}
