// Resuming a game, or starting one.

import { portrait } from "../table/cards.js";
import { button, h, icon } from "../ui/dom.js";
import { newGameForm } from "./new-game.js";

/** @import { SavedGame } from "../types.js" */
/** @import { Server } from "../play/server.js" */

/** @param {SavedGame} game @param {() => unknown} resume */
function drawSaved({ name, problem, open, quest, played, heroes, latest }, resume) {
  if (problem) return h("article", { class: "offer" }, h("h3", {}, name), h("p", {}, problem));
  const evening = new Date(played * 1000).toLocaleString(undefined, {
    dateStyle: "full",
    timeStyle: "short",
  });
  return h(
    "article",
    { class: "offer saved" },
    h("h3", {}, name),
    h("small", {}, `${quest} · last played ${evening}`),
    h(
      "div",
      { class: "row" },
      heroes.map((hero) => h("span", { class: "who" }, portrait(hero), hero.name)),
    ),
    latest.length > 0 && h("p", { class: "briefing" }, latest.join(" ")),
    button(open ? "Back to the table" : "Resume", resume, {
      class: "primary",
      "aria-label": `${open ? "Back to the table" : "Resume"}: ${name}`,
    }),
  );
}

/** @param {Server} server */
export async function showLobby(server) {
  const lobby = await server.insist(() => server.read("lobby"));
  const controls = h("fieldset", { class: "stack" });
  const begin = async (/** @type {object} */ settings) => {
    controls.disabled = true;
    try {
      location.assign(`../${await server.write("begin", settings)}/`);
    } catch (error) {
      controls.disabled = false;
      throw error;
    }
  };
  addEventListener("pageshow", () => controls.removeAttribute("disabled"));
  const saved = lobby.games.map((game) => drawSaved(game, () => begin({ resume: game.file })));
  if (saved.length) controls.append(h("h2", {}, "Carry on"), h("div", { class: "tiles" }, saved));
  controls.append(h("h2", {}, "Start a game"), newGameForm(server, lobby, begin));
  const banner = h(
    "div",
    { class: "banner" },
    icon("dices"),
    h("h1", {}, "Questlog"),
    h("p", {}, "It keeps the sheets, the turns and the story. You keep the fun."),
  );
  document.body.append(h("main", { class: "lobby" }, banner, controls));
}
