// The chronicle's charts. Each row has its name and its numbers as text, so none needs its colour.

import { classes, grouped, h, labelOf, svg } from "../ui/dom.js";

/** @import { Card, Child, Luck, Member, Summary } from "../types.js" */
/** @typedef {Member & {tone: string}} Toned */

const WIDTH = 1000; // Of a chart over time, which is stretched to fit.
const HEIGHT = 100;
const MOST_FACES = 20; // A die with more has no chart of its own.

/** @param {number} value */
const written = (value) => value.toLocaleString("en", { maximumFractionDigits: 1 });

/** @param {number} part @param {number} whole */
const percent = (part, whole) => `${(100 * part) / (whole || 1)}%`;

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {string} title @param {string} key How to read it. @param {Child[]} rows @param {Child} axis */
function chart(title, key, rows, axis = null) {
  return (
    rows.length > 0 &&
    h(
      "figure",
      { class: "chart" },
      h("figcaption", {}, h("h3", {}, title), h("small", {}, key)),
      h("div", { class: "plots" }, rows, axis),
    )
  );
}

/** @param {string} name @param {string} tone @param {Child} drawing @param {Child} reading */
function row(name, tone, drawing, reading) {
  return h(
    "div",
    { class: classes("plot", tone) },
    h("span", {}, name),
    drawing,
    h("span", { class: "value" }, reading),
  );
}

/** @param {string} words The drawing's text alternative. @param {Record<string, unknown>} attributes @param {Child[]} marks */
function drawing(words, attributes, ...marks) {
  return svg(
    "svg",
    { role: "img", "aria-label": words, ...attributes },
    svg("title", {}, words),
    marks,
  );
}

/** @param {string[]} labels */
const axis = (labels) =>
  h(
    "div",
    { class: "axis", "aria-hidden": "true" },
    labels.map((text) => h("small", {}, text)),
  );

/** One line of steps for each hero, all to one scale. @param {string} title @param {Summary} summary @param {Toned[]} party @param {"life" | "purse"} account */
function overTime(title, { first, last, ends, chapters }, party, account) {
  const plotted = party.filter((member) => member[account].length);
  const all = plotted.flatMap((member) => member[account].map(([, value]) => value));
  const [least, most] = [Math.min(0, ...all), Math.max(0, ...all)];
  if (least === most) return null;
  // The margin on the right lets the last value show as a step.
  const x = (/** @type {number} */ entry) => (0.97 * WIDTH * (entry - first)) / (last - first || 1);
  const y = (/** @type {number} */ value) => (HEIGHT * (most - value)) / (most - least);
  const breaks = chapters.slice(1).map(({ entry }) => `M${x(entry)} 0V${HEIGHT}`);
  const drawRow = (/** @type {Toned} */ member) => {
    const points = member[account];
    const values = points.map(([, value]) => value);
    const [start, end] = [values[0], values[values.length - 1]].map(written);
    const [low, high] = [Math.min(...values), Math.max(...values)].map(written);
    const steps = points.map(([entry, value]) => `H${x(entry)}V${y(value)}`).join("");
    const from = x(points[0][0]);
    const marks = drawing(
      `${member.name}: from ${start} to ${end}, lowest ${low}, highest ${high}`,
      { class: "steps", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" },
      svg("path", { class: "area", d: `M${from} ${y(0)}${steps}H${WIDTH}V${y(0)}z` }),
      svg("path", { class: "breaks", d: breaks.join("") }),
      svg("path", { class: "trace", d: `M${from} ${y(values[0])}${steps}H${WIDTH}` }),
    );
    const range = low !== high && h("small", {}, `${low} to ${high}`);
    return row(member.name, member.tone, marks, [
      h("span", {}, `${start} → `, h("b", {}, end)),
      range,
    ]);
  };
  const key = `Entry by entry, from ${written(least)} up to ${written(most)}.`;
  const quests = breaks.length ? " Dashes mark a new quest." : "";
  return chart(title, key + quests, plotted.map(drawRow), axis(ends));
}

/** @param {Toned[]} party */
function damage(party) {
  const most = Math.max(0, ...party.flatMap(({ dealt, taken }) => [dealt, taken]));
  const drawRow = (/** @type {Toned} */ { name, tone, dealt, taken }) => {
    const bars = drawing(
      `${name}: dealt ${written(dealt)}, took ${written(taken)}`,
      { class: "pair" },
      svg("rect", { class: "solid", y: "8%", height: "38%", width: percent(dealt, most) }),
      svg("rect", { class: "hollow", y: "58%", height: "32%", width: percent(taken, most) }),
    );
    return row(name, tone, bars, [
      h("span", {}, h("b", {}, written(dealt)), " dealt"),
      h("small", {}, `${written(taken)} taken`),
    ]);
  };
  return (
    most > 0 &&
    chart("Damage by hero", "Solid bars were dealt, and hollow ones taken.", party.map(drawRow))
  );
}

/** @param {string} at */
const tick = (at) => svg("line", { class: "chance", x1: at, x2: at, y1: 0, y2: "100%" });

/** @param {Luck["scores"][number]} score */
function scoreInWords({ die, counted, dice, scored, expected }) {
  return `${labelOf(counted)} ${written(scored)} on ${dice} × ${die}, against ${written(expected)} by chance`;
}

/** @param {Toned[]} party */
function luck(party) {
  const drawRow = (/** @type {Toned} */ { name, tone, luck: { percentile, scores } }) => {
    if (percentile === null) return [];
    const at = `${percentile}%`;
    const marks = drawing(
      [`${name}: luckier than ${at} of players`, ...scores.map(scoreInWords)].join(". "),
      {},
      svg("line", { class: "track", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
      svg("line", { class: "trace", x1: "50%", x2: at, y1: "50%", y2: "50%" }),
      tick("50%"),
      svg("circle", { class: "solid", cx: at, cy: "50%", r: 6 }),
    );
    return row(name, tone, marks, h("b", {}, at));
  };
  const key = "The share of players who would have rolled lower.";
  return chart(
    "Dice against chance",
    key,
    party.flatMap(drawRow),
    axis(["Unlucky", "Average", "Lucky"]),
  );
}

/** A chart for each kind of die, of all that the party threw. @param {Toned[]} party */
function faces(party) {
  const dice = grouped(
    party.flatMap((member) => member.luck.faces),
    ({ die }) => die,
  );
  return dice.map(([die, counts]) => {
    const totals = grouped(counts, ({ face }) => face).map(([face, each]) => ({
      name: labelOf(face),
      rolled: sum(each.map((count) => count.rolled)),
      expected: sum(each.map((count) => count.expected)),
    }));
    if (totals.length > MOST_FACES) return null;
    const most = Math.max(...totals.flatMap(({ rolled, expected }) => [rolled, expected]));
    const rows = totals.map(({ name, rolled, expected }) => {
      const marks = drawing(
        `${name}: rolled ${written(rolled)}, against ${written(expected)} by chance`,
        {},
        svg("rect", { class: "solid", y: "20%", height: "60%", width: percent(rolled, most) }),
        tick(percent(expected, most)),
      );
      return row(
        name,
        "",
        marks,
        h("span", {}, h("b", {}, written(rolled)), ` / ${written(expected)}`),
      );
    });
    return chart(
      `The party's ${die} dice`,
      "Bars are what came up, and ticks what chance would give.",
      rows,
    );
  });
}

/** Heroes keep the colours of their cards. @param {Summary} summary @param {Card[]} cards */
export function drawCharts(summary, cards) {
  const heroes = new Map(
    cards.filter((card) => card.side === "hero").map((card) => [card.id, `colour-${card.colour}`]),
  );
  const party = summary.party.map((member) => ({
    ...member,
    tone: heroes.get(member.id) ?? "ally",
  }));
  return [
    overTime("Life over time", summary, party, "life"),
    overTime(`${summary.money} over time`, summary, party, "purse"),
    damage(party),
    luck(party),
    faces(party),
  ];
}
