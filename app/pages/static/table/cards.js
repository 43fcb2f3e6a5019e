// Sheets, as character cards.

import { button, classes, grouped, h, icon, iconButton, labelOf, patch, svg } from "../ui/dom.js";

/** @import { Card, Child, Controls, Frame, Gauge, Stat, Thing } from "../types.js" */

const HEADINGS = { hero: "Heroes", ally: "Allies", foe: "Enemies", "": "On the table" };
const MOST_SEGMENTS = 20;

/** @param {{side: string, colour: number, icon: string}} card */
export function portrait({ side, colour, icon: name }) {
  return h("span", { class: classes("portrait", side, `colour-${colour}`) }, icon(name));
}

/** A button if there is anything to do, and otherwise plain. @param {Child} content @param {(() => void) | undefined} act @param {Record<string, unknown>} attributes */
const tappable = (content, act, attributes) =>
  act ? button(content, act, attributes) : h("span", attributes, content);

/** @param {Gauge} life */
function drawBar({ left, most }) {
  const share = Math.max(0, Math.min(1, left / (most || 1)));
  const notches =
    most <= MOST_SEGMENTS
      ? Array.from({ length: Math.max(0, most - 1) }, (_, n) => `M${(100 * (n + 1)) / most} 0v10`)
      : [];
  return svg(
    "svg",
    {
      class: classes("bar", share <= 1 / 3 && "low"),
      viewBox: "0 0 100 10",
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    },
    svg("rect", { width: 100 * share, height: 10 }),
    svg("path", { d: notches.join("") }),
  );
}

/** @param {Card} card @param {Controls} controls */
function drawLife(card, controls) {
  const { onNumber } = controls;
  const onLife = card.status ? undefined : controls.onLife;
  const life = card.life;
  if (!life) return null;
  const reading = [
    h("span", {}, life.label, " ", h("b", {}, life.left), `/${life.most}`),
    drawBar(life),
  ];
  return h(
    "div",
    { class: "vitals" },
    onLife && iconButton("minus", `Wound ${card.name}`, () => onLife(card, -1)),
    tappable(reading, onNumber && (() => onNumber(card, life.counter, life.label)), {
      class: "gauge",
    }),
    onLife && iconButton("plus", `Heal ${card.name}`, () => onLife(card, 1)),
  );
}

/** @param {Card} card @param {Stat} stat @param {Controls} controls */
function drawNumber(card, { name, label, value, most, base }, { onNumber }) {
  const trend = base !== null && value !== base && (value > base ? "raised" : "lowered");
  const content = [
    h("b", {}, value, most !== null && h("small", {}, `/${most}`)),
    " ",
    h("span", {}, label),
  ];
  const style = classes("stat", base === null && "counter", trend);
  return tappable(content, onNumber && (() => onNumber(card, name, label)), {
    "data-key": name,
    class: style,
  });
}

/** @param {Card} card @param {Thing} thing @param {Controls} controls */
function drawThing(card, thing, { onThing }) {
  const act = () => onThing?.(card, thing);
  if (thing.kind === "coin") {
    const sides = [
      h("span", { class: "front" }, icon("sun")),
      h("span", { class: "back" }, icon("moon")),
    ];
    const label = `${thing.label}: ${thing.note}`;
    return button(sides, act, {
      "data-key": thing.name,
      class: classes("coin", thing.dim && "flipped"),
      "aria-label": label,
      title: label,
    });
  }
  const content = [
    icon(thing.secret ? "eye-off" : thing.icon),
    thing.label,
    thing.note && h("small", {}, ` ${thing.note}`),
  ];
  return button(content, act, {
    class: classes("chip", `is-${thing.kind}`, thing.dim && "dim"),
    title: thing.help,
  });
}

/** @param {Card} card @param {Frame} frame @param {Controls} controls */
export function drawCard(card, frame, controls) {
  const { onFigure, selected, targets, changed } = controls;
  const about = [card.name.startsWith(card.kind) ? "" : card.kind, labelOf(card.status)]
    .filter(Boolean)
    .join(" · ");
  const acting = frame.acting.includes(card.id);
  const head = [
    portrait(card),
    h("span", { class: "name" }, h("b", {}, card.name), about && h("small", {}, ` ${about}`)),
    acting && h("span", { class: "turn" }, " To act"),
  ];
  const marks = classes(
    acting && "acting",
    selected === card.id && "selected",
    targets?.includes(card.id) && "target",
    changed?.includes(card.id) && "changed",
    card.status && "out",
  );
  return h(
    "article",
    {
      "data-key": card.id,
      class: classes("card", card.side || "plain", `colour-${card.colour}`, marks),
      "aria-label": card.name,
    },
    tappable(head, onFigure && card.side ? () => onFigure(card.id) : undefined, {
      class: "card-head",
    }),
    drawLife(card, controls),
    h(
      "div",
      { class: "stats" },
      [...card.counters, ...card.stats].map((stat) => drawNumber(card, stat, controls)),
    ),
    h(
      "div",
      { class: "things" },
      card.things.map((thing) => drawThing(card, thing, controls)),
    ),
  );
}

export class Cards {
  element = h("section", { class: "cards", "aria-label": "Sheets", tabindex: 0 });

  /** @param {Frame} frame @param {Controls} controls */
  show(frame, controls) {
    const shown = frame.cards.filter(
      (card) => card.side || card.counters.length || card.things.length,
    );
    const sides = new Map(grouped(shown, (card) => card.side));
    const drawSide = (/** @type {[string, string]} */ [side, heading]) =>
      sides.has(side) &&
      h(
        "div",
        { "data-key": side, class: `side side-${side}` },
        h("h2", {}, heading),
        sides.get(side)?.map((card) => drawCard(card, frame, controls)),
      );
    patch(this.element, Object.entries(HEADINGS).map(drawSide));
  }
}
