// The chronicle of an evening, a quest, a hero or the campaign: its story, totals and charts.

import { openDialog } from "../ui/dialog.js";
import { button, grouped, h, icon } from "../ui/dom.js";
import { dropDown } from "../ui/inputs.js";
import { drawCharts } from "./charts.js";
import { loader } from "./loading.js";

/** @import { Archive, Card, Chapter, Quest, Summary } from "../types.js" */

/** @type {Record<string, string>} */
const SIGNS = { gained: "+", lost: "−", changed: "•" };

/** @param {Quest} quest */
export const questLabel = ({ number, title }) => `Quest ${number}: ${title}`;

/** @param {Chapter} chapter */
function drawChapter({ title, passages }) {
  return [
    title && h("h4", {}, title),
    passages.map(({ kind, text }) => h("p", { class: `passage-${kind}` }, text)),
  ];
}

/** @param {Summary["milestones"]} milestones */
function drawMilestones(milestones) {
  const days = grouped(milestones, ({ day, quest }) => (quest ? `${day}: ${quest}` : day));
  const drawOne = (/** @type {Summary["milestones"][number]} */ { turn, text }) =>
    h("li", {}, h("b", { class: `turn-${turn}`, "aria-hidden": "true" }, SIGNS[turn]), text);
  return days.map(([heading, found]) => [
    h("h4", {}, heading),
    h("ul", { class: "milestones" }, found.map(drawOne)),
  ]);
}

/** @param {Summary} summary */
function drawTotals({ table: [headings, ...rows], remarks }) {
  const drawRow = (/** @type {string[]} */ [name, ...numbers]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      numbers.map((number) => h("td", {}, number)),
    );
  const table =
    headings &&
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          headings.map((text) => h("th", { scope: "col" }, text || "Hero")),
        ),
      ),
      h("tbody", {}, rows.map(drawRow)),
    );
  return h(
    "section",
    { class: "totals" },
    h("h3", {}, "Who did what"),
    h("div", { role: "group", "aria-label": "Totals", tabindex: 0 }, table),
    h(
      "ul",
      {},
      remarks.map((text) => h("li", {}, text)),
    ),
  );
}

/** @param {Summary} summary @param {Card[]} cards */
function drawSummary(summary, cards) {
  const told = summary.milestones.length || summary.chapters.some((each) => each.passages.length);
  const story = [summary.chapters.map(drawChapter), drawMilestones(summary.milestones)];
  const figures = h("div", { class: "figures" }, drawTotals(summary), drawCharts(summary, cards));
  return h(
    "article",
    { class: "summary printable" },
    h("h3", { class: "dateline" }, summary.title),
    button(
      [icon("chart-column"), "Skip to the totals and charts"],
      () => figures.scrollIntoView(),
      { class: "skip" },
    ),
    h("section", { class: "tale" }, story, !told && h("p", {}, "There is nothing to tell yet.")),
    figures,
  );
}

/** @param {Archive} archive */
export async function openChronicle(archive) {
  const { cards } = archive.frame();
  const heroes = cards.filter((card) => card.side === "hero");
  const spans = dropDown(
    "Covering",
    [
      { value: "", label: "The last evening" },
      { value: "campaign", label: "The whole campaign" },
      ...(await archive.quests()).map((quest) => ({
        value: `quest=${quest.number}`,
        label: questLabel(quest),
        group: "A quest",
      })),
      ...heroes.map(({ id, name }) => ({ value: `figure=${id}`, label: name, group: "One hero" })),
    ],
    false,
  );
  const page = h("div", { class: "chronicle-page" });
  const printButton = button([icon("printer"), "Print"], () => print());
  openDialog("Chronicle", [h("div", { class: "beside" }, spans.element, printButton), page]);
  const load = loader(page);
  const show = () =>
    load(async (watch) => drawSummary(await archive.summary(spans.values().join(), watch), cards));
  spans.element.addEventListener("change", show);
  await show();
}
