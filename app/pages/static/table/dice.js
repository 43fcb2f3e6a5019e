// Dice, drawn as dice.

import { classes, h, icon, labelOf, svg } from "../ui/dom.js";

/** @import { Throw } from "../types.js" */

const MOST_DRAWN = 12;
/** @type {Record<string, string>} */
const SYMBOLS = {
  skull: "skull",
  "white-shield": "shield",
  "black-shield": "shield",
  shield: "shield",
  hit: "sword",
  bolt: "zap",
};
/** The pips of each face, numbered across a grid of three by three. @type {Record<string, number[]>} */
const PIPS = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};

/** @param {string} face @param {string} die */
function faceOf(face, die) {
  if (die === "d6" && PIPS[face]) {
    const pip = (/** @type {number} */ n) =>
      svg("circle", { cx: 5 + 7 * (n % 3), cy: 5 + 7 * Math.floor(n / 3), r: 2.7 });
    return svg("svg", { class: "pips", viewBox: "0 0 24 24" }, PIPS[face].map(pip));
  }
  return SYMBOLS[face] ? icon(SYMBOLS[face]) : face.slice(0, 3);
}

/** An empty `face` is a die that has not been read. @param {string} face @param {string} die */
export function drawDie(face, die, scores = true) {
  const style = classes("die", `of-${die}`, face ? `face-${face}` : "unread", !scores && "idle");
  return h(
    "span",
    { class: style, role: "img", "aria-label": labelOf(face) || "A die" },
    faceOf(face, die),
  );
}

/** A numbered die, by the symbols that its face stands for. @param {string[]} symbols @param {string} die */
function drawSymbols(symbols, die) {
  return h(
    "span",
    {
      class: classes("die", `of-${die}`, symbols.length > 1 && "several"),
      role: "img",
      "aria-label": labelOf(symbols.join(" and ")) || "Blank",
    },
    symbols.map((symbol) => faceOf(symbol, die)),
  );
}

/** Of a count that was entered, the scoring faces are known, and the rest are not. @param {Throw} roll */
function facesOf({ faces, counted, count, natural }) {
  if (faces.length) return faces;
  const scoring = counted === "total" ? 0 : natural;
  return Array.from({ length: Math.max(count, scoring) }, (_, n) => (n < scoring ? counted : ""));
}

/** @param {Throw} roll @param {boolean} captioned */
export function drawThrow(roll, captioned) {
  const scores = (/** @type {string} */ face) => ["", "total", face].includes(roll.counted);
  const onlyTotal = !roll.faces.length && roll.counted === "total";
  const dice = facesOf(roll).slice(0, MOST_DRAWN);
  const drawOne = (/** @type {string} */ face, /** @type {number} */ n) =>
    roll.symbols[n]
      ? drawSymbols(roll.symbols[n], roll.die)
      : drawDie(face, roll.die, scores(face));
  const notes = [captioned && roll.purpose, ...roll.changes].filter(Boolean).join(" ");
  return h(
    "span",
    { class: "throw" },
    onlyTotal ? drawDie(String(roll.natural), "total") : dice.map(drawOne),
    notes && h("small", {}, notes),
  );
}
