// Buying and selling between quests.

import { openForm } from "../play/forms.js";
import { portrait } from "../table/cards.js";
import { closeDialog, isDialogOpen, openDialog } from "../ui/dialog.js";
import { button, grouped, h, patch } from "../ui/dom.js";

/** @import { Choice, Command } from "../types.js" */
/** @import { Session } from "../play/session.js" */

/** The shop would cover a question, such as a roll for stock. @param {Session} session */
function stepOutside(session) {
  const goBack = () => {
    if (session.table.question) return;
    session.removeEventListener("change", goBack);
    if (!isDialogOpen()) openShop(session);
  };
  closeDialog();
  session.addEventListener("change", goBack);
}

/** @param {Session} session @param {Command} command */
function drawCounter(session, command) {
  const legal = session.table.actions
    .filter((action) => action.verb === command.verb)
    .map((action) => action.args[0]);
  const drawWare = (/** @type {Choice} */ { value, label, help }) => {
    const deal = async () => {
      const hasNoPrice = !help && session.isGm;
      if (hasNoPrice) return openForm(session, command, { given: [value] });
      await session.send(`${command.actor} ${command.verb} ${value}`, { keepOpen: true });
      if (session.table.question) stepOutside(session);
    };
    const attributes = {
      class: legal.includes(value) && "primary",
      "aria-label": `${command.label} ${label}`,
    };
    const about = h("span", {}, h("b", {}, label), h("small", {}, help));
    return h(
      "div",
      { "data-key": `${command.actor} ${command.verb} ${value}`, class: "listed" },
      about,
      button(command.label, deal, attributes),
    );
  };
  const groups = grouped(command.parameters[0]?.choices ?? [], (choice) => choice.group);
  return [
    groups.map(([group, wares]) => [
      h("h3", {}, [command.label, group].filter(Boolean).join(": ")),
      wares.map(drawWare),
    ]),
    session.isGm && button(`${command.label} at another price…`, () => openForm(session, command)),
  ];
}

/** @param {Session} session */
export function openShop(session) {
  const element = h("div", { class: "stack" });
  const draw = () => {
    const { cards, mine, actor, commands } = session.table;
    const heroes = cards.filter(
      (card) => card.side === "hero" && !card.status && mine.includes(card.id),
    );
    const drawHero = (/** @type {typeof cards[number]} */ card) =>
      button([portrait(card), card.name], () => session.choose(card.id).then(draw), {
        class: "who",
        "aria-pressed": String(card.id === actor),
      });
    const purse =
      session.card(actor)?.counters.filter((counter) => counter.most === null && counter.icon) ??
      [];
    const holding = purse.map(({ value, label }) => `${value} ${label.toLowerCase()}`).join(", ");
    patch(
      element,
      h("div", { class: "row" }, heroes.map(drawHero)),
      h(
        "p",
        { class: "purse", role: "status" },
        `${session.card(actor)?.name} has ${holding || "nothing to spend"}.`,
      ),
      commands
        .filter(({ verb, open, actor: buyer }) => open && buyer && ["buy", "sell"].includes(verb))
        .map((command) => drawCounter(session, command)),
    );
  };
  draw();
  openDialog("Shop", element, draw);
}
