// What goes on paper: whatever is `printable` in the open dialog, or else the heroes' sheets.

import { drawStill } from "../table/board.js";
import { portrait } from "../table/cards.js";
import { openDialog } from "../ui/dialog.js";
import { button, fill, grouped, h, icon, labelOf } from "../ui/dom.js";
import { picker, tick } from "../ui/inputs.js";
import { loader } from "./loading.js";

/** @import { Archive, Card, Child, Frame, Gauge, Recap, Stat, Thing } from "../types.js" */

const MOST_BOXES = 60;

/** A box for each point of life, with those that are lost struck out. @param {Gauge} life */
function drawLife({ label, left, most }) {
  const boxes = Array.from({ length: most <= MOST_BOXES ? most : 0 }, (_, n) =>
    h("span", {}, n >= left && "✕"),
  );
  return [
    h("h4", {}, `${label}: ${left} of ${most}`),
    h("div", { class: "boxes", "aria-hidden": "true" }, boxes),
  ];
}

/** @param {Stat} stat */
function drawNumber({ label, value, most, base }) {
  const changed = Boolean(base) && base !== value && ` (base ${base})`;
  return h(
    "div",
    {},
    h("dt", {}, label),
    h("dd", {}, value, h("small", {}, most !== null && ` of ${most}`, changed)),
  );
}

/** @param {Thing} thing */
function drawThing({ label, note, help, secret }) {
  const state = [note, secret && "secret"].filter(Boolean).join(", ");
  return h("li", {}, h("b", {}, label), state && ` (${state})`, help && h("small", {}, ` ${help}`));
}

/** Numbered markers are headed by their name, and other things by their kind. @param {Thing} thing */
const headingOf = ({ kind, label }) =>
  kind === "coin" ? label.replace(/ \d+$/, "") : labelOf(kind || "item");

/** @param {Card} card @param {string} quest @param {boolean} withSecrets */
function drawSheet(card, quest, withSecrets) {
  const about = [card.name !== card.kind && card.kind, labelOf(card.status), quest];
  const things = card.things.filter((thing) => withSecrets || !thing.secret);
  return h(
    "article",
    { class: "leaf sheet" },
    h(
      "div",
      { class: "leaf-head" },
      portrait(card),
      h("h3", {}, card.name),
      h("p", {}, about.filter(Boolean).join(" · ")),
    ),
    card.life && drawLife(card.life),
    h("dl", {}, [...card.stats, ...card.counters].map(drawNumber)),
    h(
      "div",
      { class: "belongings" },
      grouped(things, headingOf).map(([heading, alike]) =>
        h("section", {}, h("h4", {}, heading), h("ul", {}, alike.map(drawThing))),
      ),
    ),
    h("div", { class: "jottings" }, h("h4", {}, "Notes")),
  );
}

/** @param {Archive} archive @param {boolean} withSecrets @returns {Child} */
function drawSheets(archive, withSecrets) {
  const { cards, quest } = archive.frame();
  const heroes = cards.filter((card) => card.side === "hero");
  if (!heroes.length) return h("p", {}, "There are no heroes yet.");
  return heroes.map((card) => drawSheet(card, quest, withSecrets));
}

/** A sheet in one line: what can change in play, with like markers counted. @param {Card} card */
function describeCard({ name, status, life, counters, things }) {
  const numbers = [
    life && `${life.label} ${life.left} of ${life.most}`,
    ...counters.map(({ label, value }) => `${label} ${value}`),
  ];
  const held = grouped(things, (thing) => {
    const state = [thing.note, thing.secret && "secret"].filter(Boolean).join(", ");
    return `${thing.kind === "coin" ? headingOf(thing) : thing.label}${state && ` (${state})`}`;
  }).map(([label, alike]) => (alike.length > 1 ? `${alike.length} × ${label}` : label));
  const parts = [labelOf(status), ...numbers, ...held].filter(Boolean);
  return parts.length ? [`${name}: ${parts.join(", ")}`] : [];
}

/** @param {Recap} recap @param {Frame} frame @param {string} seatName */
function drawRecap({ quest, turn, sections, receipt }, frame, seatName) {
  return h(
    "article",
    { class: "leaf recap" },
    h("div", { class: "leaf-head" }, h("h3", {}, quest || "Set-up"), h("p", {}, turn)),
    drawStill(frame),
    Object.entries({ Sheets: frame.cards.flatMap(describeCard), ...sections }).map(
      ([heading, rows]) => [
        h("h4", {}, heading),
        h(
          "ul",
          {},
          rows.map((text) => h("li", {}, text)),
        ),
      ],
    ),
    h("small", {}, `As ${seatName} sees it · receipt ${receipt}`),
  );
}

/** @param {Archive} archive @param {"sheets" | "recap"} chosen */
export function openPrint(archive, chosen = "sheets") {
  const choices = [
    { value: "sheets", label: "Hero sheets" },
    { value: "recap", label: "Set-up recap" },
  ];
  const what = picker("What to print", choices, { chosen: [chosen] });
  const secrets = tick("With secret effects");
  const anySecret = archive
    .frame()
    .cards.some((card) => card.side === "hero" && card.things.some((thing) => thing.secret));
  const preview = h("div", { class: "printable" });
  const show = () => {
    const sheets = what.values().includes("sheets");
    secrets.element.hidden = !(sheets && anySecret);
    return load(async () =>
      sheets
        ? drawSheets(archive, secrets.input.checked)
        : drawRecap(await archive.recap(), archive.frame(), archive.seatName),
    );
  };
  const printButton = button([icon("printer"), "Print"], () => print(), { class: "primary" });
  const controls = h(
    "div",
    { class: "print-controls", onchange: show },
    what.element,
    secrets.element,
    printButton,
  );
  openDialog("Print", [controls, preview]);
  const load = loader(preview);
  return show();
}

/** The browser's own Print command is served too. @param {Archive} archive */
export function mountPaper(archive) {
  const paper = h("div", { class: "paper" });
  document.body.append(paper);
  addEventListener("beforeprint", () => {
    const shown = document.querySelector("dialog[open] .printable");
    fill(paper, shown?.cloneNode(true) ?? drawSheets(archive, false));
  });
  addEventListener("afterprint", () => fill(paper));
}
