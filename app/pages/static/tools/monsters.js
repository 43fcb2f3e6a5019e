// Placing monsters: each kind with its numbers, and how many.

import { fieldFor } from "../play/fields.js";
import { openForm } from "../play/forms.js";
import { portrait } from "../table/cards.js";
import { openDialog, warn } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { form, stepper, submitButton } from "../ui/inputs.js";
import { gmCommands } from "./gm.js";

/** @import { Monster } from "../types.js" */
/** @import { Session } from "../play/session.js" */

/** @param {Monster} monster */
function drawKind({ kind, label, icon, stats }) {
  const count = stepper(label, { least: 0, most: 60, value: 0 });
  const numbers = Object.entries(stats).map(([name, value]) => `${name} ${value}`);
  const about = h("span", {}, h("b", {}, label), h("small", {}, numbers.join(" · ")));
  return {
    kind,
    input: count.input,
    element: h(
      "div",
      { class: "listed" },
      portrait({ side: "foe", colour: 0, icon }),
      about,
      count.element,
    ),
  };
}

/** @param {Session} session */
export async function openMonsters(session, place = "") {
  const [monsters, commands] = await Promise.all([
    session.server.read("monsters"),
    gmCommands(session),
  ]);
  const command = commands.find((each) => each.verb === "place");
  if (!command) return warn("These rules have nothing to place.");
  const scene = { frame: session.table, actor: "" };
  const where = command.parameters.find(({ kind }) => kind === "place" || kind === "point");
  const places =
    where &&
    session.table.picture &&
    fieldFor({ ...where, label: "Where: a place for each" }, place ? [place] : [], scene);
  const flags = command.parameters
    .filter(({ kind }) => kind === "flag")
    .map((flag) => fieldFor(flag, [], scene));
  const kinds = monsters.map(drawKind);
  const submit = async () => {
    const wanted = kinds.filter(({ input }) => Number(input.value) > 0);
    if (!wanted.length) return warn("Add at least one with its plus.");
    const free = places?.values() ?? [];
    const lines = wanted.map(({ kind, input }, n) => {
      const own = free.splice(0, n < wanted.length - 1 ? Number(input.value) : free.length);
      return [
        "gm place",
        input.value,
        kind,
        ...own,
        ...flags.flatMap((flag) => flag.values()),
      ].join(" ");
    });
    await session.send(lines.join("\n"));
  };
  const other = () =>
    openForm(session, command, {
      given: command.parameters.map((each) => (each === where ? place : "")),
    });
  const content = form(
    submit,
    kinds.map((kind) => kind.element),
    places?.element,
    h(
      "div",
      { class: "row" },
      flags.map((flag) => flag.element),
      button("A new kind, or another piece…", other),
    ),
    submitButton("Place them"),
  );
  openDialog("Place monsters", content, "form");
}
