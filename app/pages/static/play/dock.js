// What the seat can do now, within reach of a thumb.

import { portrait } from "../table/cards.js";
import { drawBeats, tasksOr } from "../table/story.js";
import { openNextQuest, openOutcome } from "../tools/campaign.js";
import { openGmCommands, openGmForm } from "../tools/gm.js";
import { openMonsters } from "../tools/monsters.js";
import { openRuling } from "../tools/rulings.js";
import { openShop } from "../tools/shop.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, grouped, h, icon, labelOf, patch } from "../ui/dom.js";
import { recall, remember } from "../ui/memory.js";
import { onlyLine, openAllCommands, openForm } from "./forms.js";
import { actionButton, commandOf, openVerbMenu } from "./menus.js";
import { QuestionPanel } from "./question.js";

/** @import { Action, Child } from "../types.js" */
/** @import { Session } from "./session.js" */

// Verbs that every game has, and that are seldom the point of a turn.
const CHORES = ["equip", "stow", "drop", "give", "pay"];
const TRADE = ["buy", "sell"];

export class Dock {
  #session;
  #notices = h("div", { class: "stack" });
  #question = new QuestionPanel();
  #actions = h("div", { class: "stack" });
  #dismissed;

  /** @param {Session} session @param {HTMLElement} element */
  constructor(session, element) {
    this.#session = session;
    this.#dismissed = Number(recall("put back") || session.table.last - 1);
    remember("put back", this.#dismissed);
    element.append(this.#notices, this.#question.element, this.#actions);
  }

  /** The undos, redos and amends whose lists have not been dismissed. */
  get putBacks() {
    return this.#session.lines.flatMap(
      (line) => (line.number > this.#dismissed && line.putBack) || [],
    );
  }

  show() {
    const session = this.#session;
    const { past, table } = session;
    patch(this.#notices, !past && [this.#drawPutBack(), this.#drawDisputes()]);
    this.#question.show(table.question, (line) => session.send(line));
    this.#question.element.hidden = Boolean(past);
    patch(
      this.#actions,
      past
        ? this.#drawPast()
        : [!table.question && this.#drawTurn(), session.isGm && this.#drawGmRow()],
    );
  }

  #drawPast() {
    const { past, table } = this.#session;
    return [
      past &&
        h("div", { class: past.line.abandoned ? "line abandoned" : "line" }, drawBeats(past.line)),
      button("Back to now", () => this.#session.lookBack(table.last), { class: "primary" }),
    ];
  }

  #drawPutBack() {
    if (!this.putBacks.length) return null;
    const dismiss = () => {
      this.#dismissed = this.#session.table.last;
      remember("put back", this.#dismissed);
      this.#session.dispatchEvent(new Event("change"));
    };
    const tasks = tasksOr(this.putBacks.flatMap((each) => each.tasks));
    const list = h(
      "div",
      {},
      h("h2", {}, "On the real table"),
      h(
        "ul",
        {},
        tasks.map((task) => h("li", {}, task)),
      ),
    );
    return h("div", { "data-key": "put-back", class: "notice" }, list, button("Done", dismiss));
  }

  #drawDisputes() {
    const session = this.#session;
    return session.table.disputes.map((dispute) =>
      h(
        "div",
        { "data-key": dispute.number, class: "notice" },
        h("p", {}, `${dispute.by} disputes an entry: ${dispute.claim}`),
        session.isGm && button([icon("gavel"), "Rule"], () => openRuling(session, dispute)),
      ),
    );
  }

  /** @returns {Child} */
  #drawTurn() {
    const session = this.#session;
    const { acting, actions, actor, commands, outcome, picture, takeTurn } = session.table;
    if (outcome)
      return h(
        "h2",
        { class: `outcome is-${outcome}` },
        icon(outcome === "won" ? "trophy" : "skull"),
        `The quest is ${outcome}`,
      );
    const shopping = commands.some(
      (command) => TRADE.includes(command.verb) && command.actor && command.open,
    );
    const isChore = (/** @type {Action} */ { verb }) =>
      CHORES.includes(verb) || (verb === "activate" && acting.length > 0);
    const isMarked = (/** @type {Action} */ { verb, args }) =>
      verb === "move" && picture?.spots[args.join(" ")];
    // Where the table has both, its "end" does just what its "next" does.
    const isTwin = (/** @type {Action} */ { line }) =>
      line === "end" && actions.some((other) => other.line === "next");
    const isTrade = (/** @type {Action} */ { verb }) => shopping && TRADE.includes(verb);
    const wanted = actions.filter(
      (action) => ![isChore, isMarked, isTwin, isTrade].some((applies) => applies(action)),
    );
    const verbs = grouped(wanted, (action) => `${action.actor} ${action.verb}`).map(([, alike]) =>
      this.#drawVerb(alike),
    );
    const hint = shopping ? "" : this.#hint(wanted, actions.some(isMarked));
    return [
      h("div", { class: "actor" }, actor && this.#drawActor(), hint && h("small", {}, hint)),
      h(
        "div",
        { class: "row verbs" },
        shopping &&
          button([icon("store"), "Shop"], () => openShop(session), {
            "data-key": "shop",
            class: "primary",
          }),
        takeTurn &&
          button("Take the turn", () => session.send(takeTurn), {
            "data-key": takeTurn,
            class: "primary",
          }),
        verbs,
        button(
          [icon("ellipsis"), h("span", { class: "roomy" }, "More")],
          () => openAllCommands(session),
          { "data-key": "more", "aria-label": "More" },
        ),
      ),
    ];
  }

  /** What to tap, or why there is nothing to. @param {Action[]} offered @param {boolean} mayMove */
  #hint(offered, mayMove) {
    const session = this.#session;
    const { acting, actor, cards, mapped, picture, underWay } = session.table;
    if (mayMove)
      return `Tap ${picture?.cell ? "a marker" : "any point"} to move, or a figure to act on it.`;
    if (acting.length && !acting.includes(actor))
      return `To act: ${acting.flatMap((id) => session.card(id)?.name ?? []).join(", ")}.`;
    if (!offered.length) return "Waiting for the others.";
    if (!acting.length && offered.some((action) => action.line === "next"))
      return "Nobody is left to act in this phase.";
    if (mapped || !underWay) return "";
    if (cards.some((card) => card.side === "foe" && !card.status))
      return "Tap a name on a sheet to act on that figure.";
    return session.isGm ? "When monsters appear, press Place." : "";
  }

  #drawActor() {
    const session = this.#session;
    const { actor, mine, cards, acting } = session.table;
    const card = session.card(actor);
    if (!card) return null;
    const own = cards.filter((each) => mine.includes(each.id) && !each.status);
    const drawChoice = (/** @type {typeof card} */ each) => {
      const choose = () => {
        closeDialog();
        return session.choose(each.id);
      };
      return button([portrait(each), each.name], choose, {
        "data-key": each.id,
        class: acting.includes(each.id) ? "tile primary" : "tile",
      });
    };
    const change = () =>
      openDialog("Act with", h("div", { class: "tiles" }, own.map(drawChoice)), "menu");
    const content = [portrait(card), h("b", {}, card.name)];
    if (own.length < 2) return h("span", { class: "who" }, content);
    return button([content, icon("chevron-right")], change, {
      class: "who",
      "aria-label": `${card.name}: act with another`,
    });
  }

  /** @param {Action[]} alike */
  #drawVerb(alike) {
    const session = this.#session;
    const [first] = alike;
    const command = commandOf(session, first);
    const style = first.actor || !session.table.acting.length ? "primary" : "";
    const attributes = { "data-key": `${first.actor} ${first.verb}…`, class: style };
    const label = [icon(command?.icon ?? ""), `${labelOf(first.verb)}…`];
    if (alike.length > 1 || first.subject?.help)
      return button(label, () => openVerbMenu(session, alike), attributes);
    const hasChoices = command?.parameters.some(
      (parameter) => parameter.choices.length || parameter.kind === "point",
    );
    if (command && hasChoices && !first.args.length && !onlyLine(command))
      return button(label, () => openForm(session, command), attributes);
    if (
      first.actor ||
      !session.table.actions.some((other) => other.actor && other.verb === first.verb)
    )
      return actionButton(session, first, style);
    return button(`${labelOf(first.verb)} for everyone`, () => session.send(first.line), {
      "data-key": first.line,
    });
  }

  #drawGmRow() {
    const session = this.#session;
    const { outcome, question, underWay, atStake } = session.table;
    /** @param {string} emblem @param {string} label @param {() => unknown} act */
    const control = (emblem, label, act, style = "") =>
      button([icon(emblem), label], act, { "data-key": label, class: style });
    return h(
      "div",
      { class: "row gm" },
      outcome && control("map", "Next quest", () => openNextQuest(session), "primary"),
      question && control("x", "Cancel the action", () => session.send("gm cancel")),
      !question && underWay && control("map-pin-plus", "Place", () => openMonsters(session)),
      !question &&
        atStake !== "" &&
        control("trophy", `End ${atStake}`, () => openOutcome(session)),
      !question && !underWay && control("users", "New hero", () => openGmForm(session, "join")),
      control("crown", "Override", () => openGmCommands(session)),
    );
  }
}
