// An exported game, replayed from the data in its own page.

import { mountPaper } from "./chronicle/paper.js";
import { searchSteps } from "./chronicle/search.js";
import { VIEWS } from "./chronicle/views.js";
import { Screen } from "./table/screen.js";
import { drawBeats } from "./table/story.js";
import { drawWhy } from "./table/why.js";
import { mountDialog, openDialog } from "./ui/dialog.js";
import { fill, h, iconButton, labelOf } from "./ui/dom.js";
import { guardTaps } from "./ui/taps.js";

/** @import { Archive, Frame, Line, Quest, Recap, Summary, Why } from "./types.js" */
/** Shapes, cards and rules are numbers here, which count through the `parts` of every step. @typedef {{line: Line, frame: Frame, why: Why, parts: unknown[], time: number, playedAs: number, words: string}} Step */

const LINES_SHOWN = 60;

/** @type {{seat: string, receipt: string, steps: Step[], quests: Quest[], summaries: Record<string, Summary>, recap: Recap}} */
const game = JSON.parse(document.getElementById("game")?.textContent ?? "");
const parts = game.steps.flatMap((step) => step.parts);

/** @template T @param {T[]} numbers */
const lookUp = (numbers) => /** @type {T[]} */ (numbers.map((number) => parts[Number(number)]));

/** @param {Line} line */
function explain(line) {
  const why = game.steps.find((step) => step.line === line)?.why;
  if (why)
    openDialog(`Entry ${line.number}`, [
      h("div", { class: "line" }, drawBeats(line)),
      drawWhy({ ...why, rules: lookUp(why.rules) }),
    ]);
}

/** @param {number} stop */
function frameAt(stop) {
  const { frame } = game.steps[stop - 1];
  const picture = frame.picture && { ...frame.picture, shapes: lookUp(frame.picture.shapes) };
  return { ...frame, picture, cards: lookUp(frame.cards) };
}

/** @param {number} stop */
function showStop(stop) {
  const { line } = game.steps[stop - 1];
  screen.show(frameAt(stop));
  screen.story.show(
    game.steps.slice(Math.max(0, stop - LINES_SHOWN), stop).map((step) => step.line),
    null,
  );
  screen.story.follow();
  screen.showLatest([line]);
  screen.timeline.set(
    stop,
    game.steps.length,
    `Entry ${line.number}${line.abandoned ? ", undone" : ""}`,
  );
}

const screen = new Screen(explain, showStop);
const seat = game.seat === "gm" ? "the game master" : labelOf(game.seat);
fill(
  screen.dock,
  screen.timeline.element,
  h("small", {}, `As ${seat} saw it · receipt ${game.receipt}`),
);
/** @type {Archive} */
const archive = {
  seatName: seat,
  frame: () => frameAt(game.steps.length),
  quests: async () => game.quests,
  summary: async (span) => game.summaries[span],
  search: async (query) => searchSteps(game.steps, game.quests, query),
  recap: async () => game.recap,
  openLine: (line) => {
    showStop(game.steps.findIndex((step) => step.line === line) + 1);
    explain(line);
  },
};
screen.tools.append(
  ...VIEWS.map((view) => iconButton(view.icon, view.label, () => view.open(archive))),
);
document.body.append(screen.element);
mountPaper(archive);
mountDialog();
guardTaps();
showStop(game.steps.length);
