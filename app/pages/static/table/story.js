// The log, told as a story.

import { button, classes, h, icon, patch } from "../ui/dom.js";
import { drawThrow } from "./dice.js";

/** @import { Beat, Child, Line } from "../types.js" */

const AT_THE_END = 48; // Pixels from the bottom that still count as reading the latest line.
/** @type {Record<string, string>} */
const ICONS = {
  attack: "swords",
  death: "skull",
  wound: "droplet",
  heal: "heart",
  spell: "sparkles",
  search: "search",
  treasure: "gem",
  trade: "coins",
  trap: "triangle-alert",
  move: "footprints",
  arrival: "map-pin-plus",
  door: "door-open",
  roll: "dices",
  card: "layers",
  quest: "scroll-text",
  outcome: "flag",
  override: "crown",
  rewind: "undo-2",
  dispute: "scale",
  note: "notebook-pen",
};

/** @param {Beat} beat */
export function drawBeat({ topic, text, throws }) {
  const dice =
    throws.length > 0 &&
    h(
      "span",
      { class: "throws" },
      throws.map((roll) => drawThrow(roll, topic !== "roll")),
    );
  return h(
    "span",
    { class: `beat is-${topic || "aside"}` },
    icon(ICONS[topic] ?? ""),
    h("span", {}, `${text} `, dice),
  );
}

/** @param {string[]} tasks */
export const tasksOr = (tasks) => (tasks.length ? tasks : ["Nothing changes on the real table."]);

/** @param {Line} line @returns {Child} */
export function drawBeats({ beats, putBack, abandoned }) {
  const tasks = putBack
    ? tasksOr(putBack.tasks).map((text) => ({ topic: "", text, throws: [] }))
    : [];
  return [abandoned && h("small", { class: "tag" }, "Undone "), [...beats, ...tasks].map(drawBeat)];
}

/** @param {Line} line @param {(line: Line) => void} onLine */
export function drawLine(line, onLine) {
  const style = classes("line", line.abandoned && "abandoned");
  return button(drawBeats(line), () => onLine(line), { "data-key": line.number, class: style });
}

export class Story {
  #earlier = h("div");
  #lines = h("div", { class: "lines" });
  #following = true;
  /** What each line on screen was drawn from. @type {Map<number, {source: string, element: HTMLElement}>} */
  #drawn = new Map();
  #onLine;

  element = h(
    "div",
    { class: "story", role: "log", "aria-label": "Story", tabindex: 0 },
    this.#earlier,
    this.#lines,
  );

  /** @param {(line: Line) => void} onLine */
  constructor(onLine) {
    this.#onLine = onLine;
    const box = this.element;
    let top = 0;
    box.addEventListener("scroll", () => {
      // Only scrolling up stops the following: a story that grows must not.
      if (box.scrollHeight - box.scrollTop - box.clientHeight < AT_THE_END) this.#following = true;
      else if (box.scrollTop < top) this.#following = false;
      top = box.scrollTop;
    });
    new ResizeObserver(() => this.#keepUp()).observe(box);
  }

  /** @param {Line[]} lines @param {(() => void) | null} onEarlier */
  show(lines, onEarlier) {
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const line of lines.filter((each) => each.beats.length)) {
      const source = JSON.stringify(line);
      const old = before.get(line.number);
      this.#drawn.set(
        line.number,
        old?.source === source ? old : { source, element: drawLine(line, this.#onLine) },
      );
    }
    const elements = [...this.#drawn.values()].map(({ element }) => element);
    const wanted = new Set(elements);
    for (const { element } of before.values()) if (!wanted.has(element)) element.remove();
    elements.forEach((element, n) => {
      if (!element.parentNode)
        this.#lines.insertBefore(element, n ? elements[n - 1].nextSibling : this.#lines.firstChild);
    });
    patch(this.#earlier, onEarlier && button("Earlier…", onEarlier, { class: "quiet wide" }));
    this.#keepUp();
  }

  follow() {
    this.#following = true;
    this.#keepUp();
  }

  #keepUp() {
    if (this.#following) this.element.scrollTop = this.element.scrollHeight;
  }
}
