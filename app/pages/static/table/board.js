// The board, drawn from the shapes that the server works out for any geometry.

import { classes, h, iconButton, patch, svg } from "../ui/dom.js";
import { recall, remember } from "../ui/memory.js";
import { Camera } from "./camera.js";
import { drawBadges, drawToken, emblem, pressable } from "./tokens.js";

/** @import { Card, Controls, Frame, Picture, Point, Shape, Token } from "../types.js" */

const FINGER = 34; // Pixels that a square needs, to be tapped.
const AREA = 140; // Pixels that an area needs, for its figures and the names of its things.
const INCH = 28; // Pixels that an inch needs, for a base to be told from its neighbours.
const NEAR = 14; // Pixels from the centre of a small base that still count as a tap on it.

/** The square, area or point at a position. @param {Picture} picture @param {Point} point */
function placeAt({ cell }, [x, y]) {
  if (x < 0 || y < 0) return "";
  if (!cell) return `${x.toFixed(1)},${y.toFixed(1)}`;
  let column = "";
  for (let n = Math.floor(x / cell); n >= 0; n = Math.floor(n / 26) - 1) {
    column = String.fromCharCode(97 + (n % 26)) + column;
  }
  return `${column}${Math.floor(y / cell) + 1}`;
}

/** @param {Picture} picture */
function leastScale({ cell }) {
  if (!cell) return INCH;
  return cell === 1 ? FINGER : AREA / cell;
}

/** @param {Shape} shape */
const drawShape = ({ tag, style, at, text, title }) =>
  svg(tag, { class: style, ...at }, text, title && svg("title", {}, title));

/** @param {Point} from @param {Point} to */
export const inchesBetween = (from, to) =>
  `${Math.hypot(to[0] - from[0], to[1] - from[1]).toFixed(1)}″`;

/** @param {Frame} frame @param {(token: Token, card: Card) => SVGElement} draw */
function forFigures({ picture, cards }, draw) {
  return picture?.tokens.map((token) => {
    const card = cards.find((each) => each.id === token.figure);
    return card && draw(token, card);
  });
}

/** The board as a picture for paper, without what only the game master knows. @param {Frame} frame */
export function drawStill(frame) {
  return (
    frame.picture &&
    svg(
      "svg",
      {
        class: "map veiled",
        role: "img",
        "aria-label": "Map",
        viewBox: frame.picture.frame.join(" "),
      },
      frame.picture.shapes.map(drawShape),
      forFigures(frame, (token, card) => drawToken(token, card, "")),
      forFigures(frame, drawBadges),
    )
  );
}

export class Board {
  #ground = svg("g", { "aria-hidden": "true" });
  #spots = svg("g");
  #tokens = svg("g");
  #badges = svg("g");
  #marks = svg("g", { class: "marks" });
  #view = svg(
    "svg",
    { class: "map", role: "group", "aria-label": "Board" },
    this.#ground,
    this.#spots,
    this.#tokens,
    this.#badges,
    this.#marks,
  );
  #buttons = h("div", { class: "board-buttons" });
  #camera = new Camera(this.#view);
  #drawn = "";
  /** @type {Picture | null} */
  #picture = null;
  /** @type {Controls} */
  #controls = {};
  /** The ends of the tape, while it is out. @type {Point[] | null} */
  #tape = null;

  element = h("div", { class: "board" }, this.#view, this.#buttons);

  constructor() {
    this.#view.addEventListener("click", (event) =>
      this.#tap(this.#camera.pointAt([event.clientX, event.clientY])),
    );
  }

  /** @param {Frame} frame @param {Controls} controls */
  show(frame, controls) {
    const picture = frame.picture;
    this.#picture = picture;
    this.#controls = controls;
    if (!picture) return;
    const shapes = JSON.stringify(picture.shapes);
    if (shapes !== this.#drawn) patch(this.#ground, picture.shapes.map(drawShape));
    this.#drawn = shapes;
    patch(
      this.#spots,
      controls.spots?.map((spot) => this.#drawSpot(picture, spot)),
    );
    patch(this.#tokens, this.#drawTokens(frame));
    patch(this.#badges, forFigures(frame, drawBadges));
    this.#drawButtons();
    const wanted = [controls.selected, ...frame.acting, ...frame.cards.map((card) => card.id)];
    const subject = wanted
      .map((id) => picture.tokens.find((token) => token.figure === id))
      .find(Boolean);
    this.#camera.follow(
      picture.frame,
      picture.focus,
      subject ? [subject.x, subject.y] : null,
      leastScale(picture),
    );
  }

  /** Pin some points, joined in order. @param {Point[]} points @param {string} caption */
  mark(points, caption = "") {
    const [x, y] = points.at(-1) ?? [0, 0];
    patch(
      this.#marks,
      svg("polyline", { points: points.join(" ") }),
      points.map(([cx, cy]) => svg("circle", { cx, cy, r: 0.25 })),
      caption && svg("text", { x, y: y - 1 }, caption),
    );
  }

  /** @param {Frame} frame */
  #drawTokens(frame) {
    const { selected, targets, changed, onFigure } = this.#controls;
    return forFigures(frame, (token, card) => {
      const id = token.figure;
      const marks = classes(
        frame.acting.includes(id) && "acting",
        selected === id && "selected",
        targets?.includes(id) && "target",
        changed?.includes(id) && "changed",
      );
      const onTap = () => (this.#tape ? this.#measure([token.x, token.y]) : onFigure?.(id));
      return drawToken(token, card, marks, onTap);
    });
  }

  /** A spot takes taps on its own square or area, and no further. @param {Picture} picture @param {NonNullable<Controls["spots"]>[number]} spot */
  #drawSpot({ cell, spots }, { place, label, icon }) {
    const [x, y] = spots[place];
    const tap = () =>
      this.#tape ? this.#measure([x, y]) : this.#controls.onPlace?.(place, [x, y]);
    const reach = cell
      ? svg("rect", {
          class: "reach",
          x: x - (x % cell),
          y: y - (y % cell),
          width: cell,
          height: cell,
        })
      : svg("circle", { class: "reach", cx: x, cy: y, r: 0.5 });
    const sign = icon
      ? [svg("circle", { r: 0.34 }), emblem(icon, 0.44)]
      : svg("circle", { class: "dot", r: cell === 1 ? 0.11 : 0.2 });
    return svg(
      "g",
      { "data-key": label, class: classes("spot", icon && "deed"), ...pressable(tap) },
      svg("title", {}, label),
      reach,
      svg("g", { transform: `translate(${x} ${y})` }, sign),
    );
  }

  #drawButtons() {
    const veiled = recall("veiled") === "yes";
    const hasSecrets = this.#picture?.shapes.some((shape) =>
      shape.style.split(" ").includes("hidden"),
    );
    const toggleTape = () => {
      this.#tape = this.#tape ? null : [];
      this.mark([]);
      this.#drawButtons();
    };
    const toggleVeil = () => {
      remember("veiled", veiled ? "" : "yes");
      this.#drawButtons();
    };
    this.element.classList.toggle("veiled", veiled);
    patch(
      this.#buttons,
      iconButton("zoom-in", "Zoom in", () => this.#camera.zoom(1.4), { class: "round mouse-only" }),
      iconButton("zoom-out", "Zoom out", () => this.#camera.zoom(1 / 1.4), {
        class: "round mouse-only",
      }),
      iconButton("maximize", "Whole board", () => this.#camera.showAll()),
      iconButton("locate-fixed", "Follow play", () => this.#camera.recentre()),
      this.#picture?.cell === 0 &&
        iconButton("ruler", "Measure", toggleTape, { "aria-pressed": String(Boolean(this.#tape)) }),
      hasSecrets &&
        iconButton("eye-off", "Cover hidden pieces", toggleVeil, {
          "aria-pressed": String(veiled),
        }),
    );
  }

  /** @param {Point} point */
  #measure(point) {
    const tape = this.#tape?.length === 1 ? [this.#tape[0], point] : [point];
    this.#tape = tape;
    this.mark(tape, tape.length > 1 ? inchesBetween(tape[0], tape[1]) : "");
  }

  /** @param {Point} point */
  #tap(point) {
    const picture = this.#picture;
    if (!picture) return;
    if (this.#tape) return this.#measure(point);
    const { onFigure, onPlace } = this.#controls;
    const near = picture.tokens.find(
      ({ x, y }) => Math.hypot(x - point[0], y - point[1]) * this.#camera.scale < NEAR,
    );
    if (near && onFigure && !picture.cell) return onFigure(near.figure);
    const place = placeAt(picture, point);
    if (place) onPlace?.(place, point);
  }
}
