// The table on screen. The live page and the exported replay both draw through this.

import { openDialog } from "../ui/dialog.js";
import { button, h, icon, patch } from "../ui/dom.js";
import { Board } from "./board.js";
import { Cards, drawCard } from "./cards.js";
import { drawLine, Story } from "./story.js";
import { Timeline } from "./timeline.js";

/** @import { Card, Child, Controls, Frame, Line, Thing } from "../types.js" */

// A phone shows one of these at a time.
const PANES = [
  ["board", "Board", "map"],
  ["cards", "Sheets", "users"],
  ["story", "Story", "book-open"],
];

/** What an item, effect or marker does. @param {Card} card @param {Thing} thing @returns {Child} */
export function describeThing(card, { help, note, secret }) {
  return [
    h("small", {}, [card.name, note, secret && "secret"].filter(Boolean).join(" · ")),
    h("p", {}, help || "The rules here have no wording for it."),
  ];
}

/** @param {Frame & {betweenQuests?: boolean}} frame */
function statusOf({ outcome, phase, round, acting, cards, betweenQuests }) {
  if (outcome) return `The quest is ${outcome}`;
  if (betweenQuests) return phase;
  const names = cards.filter((card) => acting.includes(card.id)).map((card) => card.name);
  const turn = names.length > 3 ? `${names.length} figures` : names.join(", ");
  return [round > 0 && `Round ${round}`, turn ? `${turn} to act` : phase]
    .filter(Boolean)
    .join(" · ");
}

export class Screen {
  #title = h("div", { class: "title" });
  #tabs = h("nav", { class: "tabs", "aria-label": "Views" });
  #latest = h("section", { class: "latest", "aria-label": "Just now" });
  #cards = new Cards();
  #pane = "board";
  #mapped = true;
  #onLine;

  board = new Board();
  /** For the buttons at the top. */
  tools = h("div", { class: "row" });
  /** For whatever can be done now. */
  dock = h("section", { class: "dock", "aria-label": "Actions" });

  /** @param {(line: Line) => void} onLine @param {(stop: number) => unknown} onStop */
  constructor(onLine, onStop) {
    this.#onLine = onLine;
    this.story = new Story(onLine);
    this.timeline = new Timeline(onStop);
    const chronicle = h(
      "section",
      { class: "chronicle", "aria-label": "Log" },
      this.story.element,
      this.timeline.element,
    );
    this.main = h(
      "main",
      {},
      this.#cards.element,
      this.board.element,
      chronicle,
      this.#latest,
      this.dock,
    );
    this.element = h(
      "div",
      { class: "screen" },
      h("header", {}, this.#title, this.tools),
      this.main,
      this.#tabs,
    );
  }

  /** @param {Frame} frame @param {Controls} given */
  show(frame, given = {}) {
    /** @type {Controls} */
    const controls = {
      onThing: (card, thing) => openDialog(thing.label, describeThing(card, thing)),
      ...given,
    };
    const showCard = (/** @type {string} */ id) => {
      const card = frame.cards.find((each) => each.id === id);
      if (card) openDialog(card.name, drawCard(card, frame, controls));
    };
    const title = frame.quest || "Questlog";
    document.title = title;
    patch(
      this.#title,
      h("h1", {}, title),
      h("p", { id: "status", role: "status" }, statusOf(frame)),
    );
    this.#mapped = Boolean(frame.picture);
    this.#drawTabs();
    this.board.show(frame, { onFigure: showCard, ...controls });
    this.#cards.show(frame, controls);
  }

  /** What has just happened, which a phone shows whichever pane is open. @param {Line[]} lines */
  showLatest(lines) {
    const told = lines.filter((line) => line.beats.length);
    if (!told.length) return;
    patch(
      this.#latest,
      told.map((line) => drawLine(line, this.#onLine)),
    );
    this.#latest.scrollTop = 0;
  }

  #drawTabs() {
    const open = this.#pane === "board" && !this.#mapped ? "cards" : this.#pane;
    this.main.dataset.pane = open;
    this.main.classList.toggle("no-map", !this.#mapped);
    const drawTab = (/** @type {string[]} */ [pane, label, emblem]) => {
      const choose = () => {
        this.#pane = pane;
        this.#drawTabs();
      };
      return (
        (this.#mapped || pane !== "board") &&
        button([icon(emblem), label], choose, { "aria-pressed": String(pane === open) })
      );
    };
    patch(this.#tabs, PANES.map(drawTab));
  }
}
