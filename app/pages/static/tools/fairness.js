// What the dice have shown, against what fair dice would.

import { openDialog } from "../ui/dialog.js";
import { grouped, h, labelOf, svg } from "../ui/dom.js";

/** @import { Tally } from "../types.js" */
/** @import { Session } from "../play/session.js" */

/** @param {Tally} tally */
function drawTally({ face, observed, expected, dice, suspect }) {
  const width = (/** @type {number} */ count) =>
    (100 * count) / (face === "total" ? 2 * expected : dice);
  const marks = [
    svg("rect", { width: width(observed), y: 1.5, height: 7 }),
    svg("path", { d: `M${width(expected)} 0v10` }),
  ];
  return h(
    "div",
    { class: "tally" },
    h("span", {}, labelOf(face)),
    svg(
      "svg",
      { viewBox: "0 0 100 10", preserveAspectRatio: "none", "aria-hidden": "true" },
      marks,
    ),
    h("span", {}, `${observed} / ${expected.toFixed(1)}`, suspect && h("b", {}, " suspect")),
  );
}

/** @param {Session} session */
export async function openFairness(session) {
  const tallies = await session.server.read("dice");
  const titleOf = (/** @type {Tally} */ { seat, die, source }) =>
    `${labelOf(seat)}: ${die}, ${source === "table" ? "real dice" : "engine"}`;
  const hint = tallies.length
    ? "Bars are what came up, and ticks what fair dice would give. Undone rolls count."
    : "No dice have been rolled.";
  const charts = grouped(tallies, titleOf).map(([title, rows]) =>
    h("figure", { class: "offer" }, h("figcaption", {}, title), rows.map(drawTally)),
  );
  openDialog("Dice", [h("p", { class: "hint" }, hint), charts]);
}
