// Finding lines of the story by their words, their quest and their date.

import { drawBeats } from "../table/story.js";
import { openDialog } from "../ui/dialog.js";
import { button, h, icon } from "../ui/dom.js";
import { dropDown, form, labelled, textInput } from "../ui/inputs.js";
import { loader } from "./loading.js";
import { questLabel } from "./summary.js";

/** @import { Archive, Findings, Line, Quest } from "../types.js" */

const MOST_FOUND = 50;
const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** The latest search, which is shown again on coming back from a result. @type {Record<string, string> | null} */
let latest = null;

/** @param {string} text */
const plain = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

/**
 * The search of an exported page, which has no server to ask.
 * @param {{line: Line, time: number, playedAs: number, words: string}[]} steps @param {Quest[]} quests
 * @param {Record<string, string>} query @returns {Findings}
 */
export function searchSteps(steps, quests, { words, quest, since, last }) {
  const wanted = plain(words).split(/\s+/);
  const earliest = since ? new Date(`${since}T00:00`).getTime() / 1000 : 0;
  const found = steps.filter(({ line, time, playedAs, words: searched }) => {
    if (!line.beats.length) return false;
    if (line.abandoned || time < earliest || (last && line.number > Number(last))) return false;
    const within = quests.findLast((each) => each.entry <= playedAs)?.number ?? 1;
    if (quest && within !== Number(quest)) return false;
    const text = plain(searched);
    return wanted.every((word) => text.includes(word));
  });
  return { found: found.slice(-MOST_FOUND).reverse(), count: found.length };
}

/** @param {Findings} findings */
function countOf({ found, count }) {
  if (!count) return "Nothing was found.";
  if (count > found.length) return `The latest ${found.length} of ${count.toLocaleString("en")}.`;
  return count === 1 ? "1 found." : `${count} found, latest first.`;
}

/** @param {Archive} archive */
export async function openSearch(archive) {
  const words = textInput({
    type: "search",
    value: latest?.words,
    "aria-label": "Words",
    placeholder: "Words to find",
  });
  const since = h("input", { type: "date", value: latest?.since });
  const quests = (await archive.quests()).map((each) => ({
    value: String(each.number),
    label: questLabel(each),
  }));
  const quest = dropDown("Quest", [{ value: "", label: "Any" }, ...quests], false, latest?.quest);
  const results = h("div", { class: "stack results" });

  const drawFound = (/** @type {Findings["found"][number]} */ { line, time }) =>
    button(
      [h("small", {}, `Entry ${line.number} · ${DATE.format(1000 * time)}`), drawBeats(line)],
      () => archive.openLine(line),
      { class: "line" },
    );
  const show = (/** @type {Record<string, string>} */ query) => {
    latest = query;
    return load(async (watch) => {
      const findings = await archive.search(query, watch);
      const { found, count } = findings;
      const earlier = () =>
        show({ ...query, last: String(found[found.length - 1].line.number - 1) });
      return [
        h("p", { class: "hint", role: "status" }, countOf(findings)),
        h("div", { class: "lines" }, found.map(drawFound)),
        count > found.length && button("Earlier…", earlier, { class: "quiet wide" }),
      ];
    });
  };
  const submit = () =>
    show({ words: words.value, quest: quest.values().join(), since: since.value });

  const find = h("button", { class: "primary" }, icon("search"), "Find");
  const narrowing = h(
    "div",
    { class: "beside", onchange: submit },
    quest.element,
    labelled("Since", since),
  );
  openDialog("Search", [
    form(submit, h("div", { class: "beside" }, words, find), narrowing),
    results,
  ]);
  const load = loader(results);
  if (latest) await show(latest);
  else words.focus();
}
