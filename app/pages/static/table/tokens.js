// Figures on the board. Sides differ in shape as well as colour: foes have corners.

import { classes, svg } from "../ui/dom.js";

/** @import { Card, Token } from "../types.js" */

/** Attributes that make part of a drawing work as a button, which its title names. @param {() => void} act */
export function pressable(act) {
  const onclick = (/** @type {Event} */ event) => {
    event.stopPropagation();
    act();
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.repeat || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    act();
  };
  return { role: "button", tabindex: 0, onclick, onkeydown };
}

/** @param {string} name @param {number} size */
export function emblem(name, size) {
  return svg("use", {
    class: "emblem",
    href: `#icon-${name}`,
    x: -size / 2,
    y: -size / 2,
    width: size,
    height: size,
  });
}

/** @param {Token} token @param {boolean} foe @param {number} size @param {string} style */
function drawBase({ oblong, radius }, foe, size, style) {
  const [x, y] = (oblong ?? [radius, radius]).map((half) => half / radius + size - 1);
  if (!foe)
    return svg("rect", {
      class: style,
      x: -x,
      y: -y,
      width: 2 * x,
      height: 2 * y,
      rx: oblong ? 0.45 : y,
    });
  const cut = oblong ? 0 : 0.55 * size;
  const half = [
    [cut - x, -y],
    [x - cut, -y],
    [x, cut - y],
    [x, y - cut],
  ];
  return svg("polygon", {
    class: style,
    points: [...half, ...half.map(([a, b]) => [-a, -b])].join(" "),
  });
}

/** @param {Token} token */
const placing = ({ x, y, radius }) => `translate(${x} ${y}) scale(${radius})`;

/** @param {Card} card */
function drawLife({ life }) {
  if (!life) return null;
  const share = Math.max(0, Math.min(1, life.left / (life.most || 1)));
  return svg(
    "g",
    { class: classes("life", share <= 1 / 3 && "low"), transform: "translate(0 .84)" },
    svg("rect", { class: "track", x: -0.9, y: -0.37, width: 1.8, height: 0.74, rx: 0.26 }),
    svg("rect", { class: "left", x: -0.84, y: -0.31, width: 1.68 * share, height: 0.62, rx: 0.2 }),
    svg("text", {}, life.left),
  );
}

/** @param {Token} token @param {Card} card @param {string} marks @param {() => void} [onTap] */
export function drawToken(token, card, marks, onTap) {
  const foe = card.side === "foe";
  const label = `${card.name} on ${card.place}`;
  return svg(
    "g",
    {
      "data-key": card.id,
      class: classes("token", card.side, `colour-${card.colour}`, marks),
      transform: placing(token),
      ...(onTap && pressable(onTap)),
    },
    svg("title", {}, label),
    drawBase(token, foe, 1.24, "halo"),
    token.facing !== null &&
      svg("path", {
        class: "facing",
        d: "M-.45-.85L0-1.45L.45-.85z",
        transform: `rotate(${token.facing})`,
      }),
    drawBase(token, foe, 1, "base"),
    svg("g", { transform: "translate(0 -.17)" }, emblem(card.icon, 1.15)),
  );
}

/** A figure's life and number. They go above all bases, so that no neighbour covers them. @param {Token} token @param {Card} card */
export function drawBadges(token, card) {
  return svg(
    "g",
    { "data-key": card.id, class: "badges", transform: placing(token), "aria-hidden": "true" },
    drawLife(card),
    card.number &&
      svg(
        "g",
        { class: "number", transform: "translate(.78 -.75)" },
        svg("circle", { r: 0.4 }),
        svg("text", {}, card.number),
      ),
  );
}
