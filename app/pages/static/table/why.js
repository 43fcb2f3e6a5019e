// The detail behind a line or a number: its causes, and the rules as they were worded.

import { h, labelOf } from "../ui/dom.js";
import { folded } from "../ui/inputs.js";

/** @import { Rule, Why } from "../types.js" */

const DEEPEST = 4;
/** @type {Record<string, string>} */
const ORIGINS = { source: "The source's rule", unverified: "Unverified", ours: "Our own default" };

/** @param {Rule} rule */
function drawRule({ id, text, ruling, origin, name, options, off }) {
  const settings = Object.entries(options).map(([name, value]) => `${labelOf(name)}: ${value}`);
  const facts = [name, ORIGINS[origin] ?? origin, ...settings, off && "Switched off"];
  return h(
    "blockquote",
    {},
    h("p", {}, text),
    ruling && h("p", {}, `Our ruling: ${ruling}`),
    h("small", { title: id }, facts.filter(Boolean).join(" · ")),
  );
}

/** @param {Why} why */
export function drawWhy({ causes, rules }) {
  const drawCause = (/** @type {Why["causes"][number]} */ { depth, entry, text }) =>
    h(
      "li",
      { class: `depth-${Math.min(depth, DEEPEST)}` },
      entry > 0 && h("small", {}, `Entry ${entry} `),
      text,
    );
  return [
    h("h3", {}, "Why"),
    h("ul", { class: "causes" }, causes.map(drawCause)),
    rules.length > 0 && folded(`The rules behind it (${rules.length})`, rules.map(drawRule)),
  ];
}
