// What a tap on a verb, a figure, a place or part of a card offers.

import { inchesBetween } from "../table/board.js";
import { drawCard } from "../table/cards.js";
import { describeThing } from "../table/screen.js";
import { drawWhy } from "../table/why.js";
import { openGmForm } from "../tools/gm.js";
import { openMonsters } from "../tools/monsters.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, grouped, h, icon, iconButton, labelOf, patch } from "../ui/dom.js";
import { givenWhere, isOnOffer, lineOf, onlyLine, openForm, tile } from "./forms.js";

/** @import { Action, Card, Child, Command, Controls, Parameter, Point, Thing } from "../types.js" */
/** @import { Session } from "./session.js" */

const RESULTS = ["kills", "wounds", "misses"];
const MOST_WOUNDS = 6;

/** @param {Child[]} buttons */
const row = (...buttons) => h("div", { class: "row" }, buttons);

/** @param {Session} session @param {{actor: string, verb: string}} action */
export const commandOf = ({ table }, { actor, verb }) =>
  table.commands.find((each) => each.verb === verb && each.actor === actor);

/** @param {Session} session @param {Action} action */
export function actionButton(session, action, style = "primary") {
  const command = commandOf(session, action);
  const label = `${command?.label ?? labelOf(action.verb)} ${action.label}`.trim();
  const content = [icon(command?.icon ?? ""), label];
  return button(content, () => session.send(action.line), {
    "data-key": action.line,
    class: style,
    title: action.subject?.help || command?.help,
  });
}

/** Actions under the spell or item that they use, with what it does. @param {Session} session @param {Action[]} actions */
function drawActions(session, actions) {
  const drawSubject = (/** @type {[string, Action[]]} */ [, alike]) => {
    const { subject } = alike[0];
    const buttons = row(alike.map((action) => actionButton(session, action)));
    return subject?.help
      ? h(
          "div",
          { class: "offer" },
          h("b", {}, subject.label),
          h("small", {}, subject.help),
          buttons,
        )
      : buttons;
  };
  const groups = grouped(actions, (action) => action.subject?.group ?? "");
  return groups.map(([group, members]) => [
    groups.length > 1 && group && h("h3", {}, group),
    grouped(members, ({ subject }) => (subject?.help ? subject.value : "")).map(drawSubject),
  ]);
}

/** Many uses of a verb are chosen in two steps: the spell or item, and then its target. @param {Session} session @param {Action[]} actions */
export function openVerbMenu(session, actions) {
  const command = commandOf(session, actions[0]);
  const subjects = grouped(actions, (action) => action.subject?.value ?? "");
  const drawSubject = (/** @type {[string, Action[]]} */ [, alike]) => {
    const [{ subject, line, args, label }] = alike;
    const whole = alike.length === 1 && args.length === 1;
    const act = () => (whole ? session.send(line) : openVerbMenu(session, alike));
    return tile(
      command?.icon ?? "",
      `${subject?.label ?? (labelOf(label) || command?.label)}${whole ? "" : "…"}`,
      subject?.help ?? "",
      act,
    );
  };
  const drawGroup = (/** @type {[string, [string, Action[]][]]} */ [group, members]) => [
    group && h("h3", {}, group),
    h("div", { class: "tiles" }, members.map(drawSubject)),
  ];
  const bySubject = grouped(
    subjects.filter(([value]) => value),
    ([, [first]]) => first.subject?.group ?? "",
  );
  const plain = actions.filter((action) => !action.subject);
  const choices =
    subjects.length > 1
      ? [bySubject.map(drawGroup), drawActions(session, plain)]
      : drawActions(session, actions);
  const subject = subjects.length > 1 ? "" : subjects[0][0];
  const given = command ? givenWhere(command, offers(subject), subject) : null;
  const more =
    command &&
    (session.isGm || !onlyLine(command, given ?? [])) &&
    formButton(session, command, "Other choices…", given);
  openDialog(labelOf(actions[0].verb), [choices, more], "menu");
}

/** @param {string} value */
const offers = (value) => (/** @type {Parameter} */ parameter) =>
  parameter.choices.some((choice) => choice.value === value);

/** @param {Session} session @param {Command} command @param {string} label @param {(string | undefined)[] | null} given */
function formButton(session, command, label, given) {
  return button([icon(command.icon), label], () =>
    openForm(session, command, { given: given ?? [] }),
  );
}

/** An attack entered as its result. @param {Session} session @param {Card} target */
function drawResults(session, target) {
  const { actions, commands, actor, realDice } = session.table;
  // Out of turn no command is open, but what the figure can do by acting is still listed.
  const mayAim = actions.some((each) => each.actor === actor && each.figures.includes(target.id));
  const possible = commands.some(
    (each) =>
      each.verb === "kills" && (each.open || mayAim) && each.parameters.some(offers(target.id)),
  );
  if (!possible || !(realDice || session.isGm)) return null;
  const result = (/** @type {string} */ label, /** @type {string} */ words) =>
    button(label, () => session.send(`${actor} ${words}`));
  const amounts = Array.from(
    { length: Math.min(MOST_WOUNDS, (target.life?.left ?? 1) - 1) },
    (_, n) => n + 1,
  );
  const wounds = commandOf(session, { actor, verb: "wounds" });
  return [
    h("h3", {}, "Or enter the result"),
    row(
      result("Kills", `kills ${target.id}`),
      amounts.map((n) => result(`Wounds ${n}`, `wounds ${target.id} ${n}`)),
      amounts.length === MOST_WOUNDS &&
        wounds &&
        formButton(session, wounds, "Wounds…", [target.id]),
      result("Misses", `misses ${target.id}`),
    ),
  ];
}

/** Open commands that take this value, each as a form that already holds it. @param {Session} session @param {string} value */
function formsFor(session, value) {
  const hasNothing = (/** @type {Parameter} */ { required, kind, choices }) =>
    required && kind === "choice" && !choices.length;
  const hasOwnControl = (/** @type {string} */ verb, /** @type {boolean} */ listed) =>
    RESULTS.includes(verb) || (verb === "activate" && !listed);
  const open = session.table.commands.filter(
    (command) =>
      isOnOffer(session, command) &&
      !hasOwnControl(command.verb, command.listed) &&
      !command.parameters.some(hasNothing),
  );
  return open.map((command) => {
    const given = givenWhere(command, offers(value), value);
    const listed = session.table.actions.some(
      (action) => action.line === lineOf(command, given ?? []),
    );
    if (!given) return null;
    const line = onlyLine(command, given);
    if (line && !listed) return null; // It would most likely be refused, and is still under More.
    // The GM's form has more to it, such as extra dice.
    const label = listed ? `${command.label} another way…` : `${command.label}…`;
    return (!line || session.isGm) && formButton(session, command, label, given);
  });
}

/** @param {Session} session @param {string} label @param {string} verb @param {string[]} given */
const gmButton = (session, label, verb, ...given) =>
  session.isGm && button(label, () => openGmForm(session, verb, given));

/** @param {Session} session @param {string} id */
function openFigureMenu(session, id) {
  const { table } = session;
  const card = session.card(id);
  if (!card) return;
  const actor = session.card(table.actor);
  const isOther = id !== table.actor && !card.status;
  const aimed = table.actions.filter((action) => action.figures.includes(id));
  const answers = table.question?.answers.filter((answer) => answer.args.join() === id) ?? [];
  const takeUp = () => {
    closeDialog();
    return session.choose(id);
  };
  const asCommand = table.question
    ? []
    : [
        drawActions(session, aimed),
        isOther && row(formsFor(session, id)),
        isOther && drawResults(session, card),
      ];
  const content = [
    isOther && actor && !table.question && h("h3", {}, `${actor.name} can`),
    answers.map((answer) =>
      button(`Answer: ${answer.label}`, () => session.send(answer.line), { class: "primary" }),
    ),
    asCommand,
    isOther && table.mine.includes(id) && button(`Act with ${card.name}`, takeUp),
    drawCard(card, table, { ...cardControls(session), onLife: undefined }),
    session.isGm && h("h3", {}, "The game master's word"),
    row(
      !card.status && gmButton(session, "Wound…", "wound", id),
      !card.status && gmButton(session, "Heal…", "heal", id),
      gmButton(session, "Give an item…", "give", id),
      gmButton(session, "Add an effect…", "effect", id),
      gmButton(session, "Set a number…", "set", id),
      gmButton(session, card.status ? "Bring back…" : "Put elsewhere…", "move", id),
      gmButton(session, "Rename…", "rename", id),
      gmButton(session, "Remove…", "remove", id),
    ),
  ];
  openDialog(card.name, content, "menu");
}

/** The one action that a marked place stands for: moving there. @param {Session} session @param {string} place */
const moveTo = ({ table }, place) =>
  table.actions.find((action) => action.verb === "move" && action.args.join(" ") === place);

/** @param {Session} session @param {string} place @param {Point} point */
function openPlaceMenu(session, place, point) {
  const { table } = session;
  const from = table.picture?.tokens.find((token) => token.figure === table.actor);
  const measured = table.picture?.cell === 0;
  const aimed = table.actions.filter((action) => action.args.includes(place));
  const isPlace = (/** @type {Parameter} */ { kind, keyword }) =>
    ["place", "point"].includes(kind) && !keyword;
  const drawCommand = (/** @type {Command} */ command) => {
    const given = givenWhere(command, isPlace, place);
    const line = given && lineOf(command, given);
    if (!given || aimed.some((action) => action.verb === command.verb)) return null;
    const simple = command.parameters
      .slice(0, given.indexOf(place))
      .every((each) => each.keyword || isPlace(each));
    if (!line || !simple) return formButton(session, command, `${command.label} here…`, given);
    return button([icon(command.icon), `${command.label} here`], () => session.send(line), {
      class: measured && "primary",
    });
  };
  const drawPiece = (
    /** @type {typeof table.pieces[number]} */ { id, label, kind, icon: emblem, hidden },
  ) =>
    h(
      "div",
      { class: "offer" },
      h("b", {}, icon(emblem), ` ${label}`),
      row(
        hidden && kind === "monster" && gmButton(session, "Reveal…", "reveal", place),
        gmButton(session, "Change…", "change", id),
        gmButton(session, "Remove…", "remove", id),
      ),
    );
  const asked = table.question;
  const answerable = asked?.answers.some(
    (answer) => answer.args.join() === place || asked.verb === "found",
  );
  const content = [
    answerable &&
      button(`Answer: ${place}`, () => session.send(`${asked?.verb} ${place}`), {
        class: "primary",
      }),
    drawActions(session, aimed),
    !asked && row(table.commands.filter((command) => command.open).map(drawCommand)),
    table.pieces.filter((piece) => piece.places.includes(place)).map(drawPiece),
    session.isGm &&
      row(
        button([icon("map-pin-plus"), "Place something here…"], () => openMonsters(session, place)),
      ),
  ];
  const name = session.card(table.actor)?.name;
  openDialog(
    measured && from ? `${inchesBetween([from.x, from.y], point)} from ${name}` : place,
    content,
    "menu",
  );
}

/** @param {Session} session @param {Card} card @param {string} name @param {string} label */
async function openNumber(session, card, name, label) {
  const [reading, detail] = [h("b", { class: "reading" }), h("div", { class: "stack" })];
  const refresh = async () => {
    const now = (session.past ?? session.table).cards.find((each) => each.id === card.id) ?? card;
    const number = [...now.counters, ...now.stats].find((each) => each.name === name);
    patch(
      reading,
      now.life?.counter === name ? `${now.life.left}/${now.life.most}` : (number?.value ?? 0),
    );
    const at = session.past?.line.last ?? session.table.last;
    const life = now.life?.counter === name ? now.life : null;
    const isUnhurt = Boolean(life?.rises && life.left >= life.most);
    less.disabled = life !== null && life.left <= 0;
    more.disabled = isUnhurt;
    // With no wounds, only the maximum has a story.
    const stat = isUnhurt ? label : name;
    patch(detail, drawWhy(await session.server.read("why", { figure: card.id, stat, at })));
  };
  const sign = card.life?.counter === name && card.life.rises ? -1 : 1;
  const step = (/** @type {number} */ by) => () =>
    session.send(`gm add ${card.id} ${name} ${by * sign}`, { anyTime: true, keepOpen: true });
  const editable = session.isGm && !session.past;
  const less = iconButton("minus", "One less", step(-1));
  const more = iconButton("plus", "One more", step(1));
  const stepping = row(editable && less, reading, editable && more);
  const exact =
    editable &&
    row(
      gmButton(session, sign < 0 ? `Set the ${name}…` : "Set it…", "set", card.id, "", name),
      gmButton(session, "Change it for a while…", "add", card.id, "", name),
    );
  openDialog(`${card.name}: ${label}`, [stepping, exact, detail], refresh);
  await refresh();
}

/** @param {Session} session @param {Card} card @param {Thing} thing */
function openThing(session, card, thing) {
  const own = session.table.actions.filter(
    (action) => action.actor === card.id && action.args.includes(thing.name),
  );
  const overrides = {
    effect: [["Clear…", "clear"]],
    marker: [["Flip…", "flip"]],
    coin: [["Flip…", "flip"]],
  };
  /** @type {string[][]} */
  const verbs = Reflect.get(overrides, thing.kind) ?? [
    ["Ready, stow or spend…", "make"],
    ["Take away…", "take"],
  ];
  const takeUp = () => session.choose(card.id).then(() => openThing(session, card, thing));
  const content = [
    describeThing(card, thing),
    row(own.map((action) => actionButton(session, action))),
    card.id === session.table.actor
      ? row(formsFor(session, thing.name))
      : session.table.mine.includes(card.id) && button(`Act with ${card.name}`, takeUp),
    row(verbs.map(([label, verb]) => gmButton(session, label, verb, card.id, thing.name))),
  ];
  openDialog(thing.label, content, "menu");
}

/** @param {Session} session @returns {Controls} */
export function cardControls(session) {
  /** @type {Controls["onNumber"]} */
  const onNumber = (card, name, label) => openNumber(session, card, name, label);
  if (session.past) return { onNumber };
  /** @type {Controls["onLife"]} */
  const onLife = (card, by) =>
    session.send(`gm ${by < 0 ? "wound" : "heal"} ${card.id} 1`, { anyTime: true, keepOpen: true });
  return {
    onNumber,
    onThing: (card, thing) => openThing(session, card, thing),
    onLife: session.isGm ? onLife : undefined,
  };
}

/** How the live table answers a tap. Only a plain marker acts at once, and it always means a move. @param {Session} session @returns {Controls} */
export function tableControls(session) {
  const { actions, actor, picture } = session.table;
  const drawSpot = (/** @type {string} */ place) => {
    if (moveTo(session, place)) return { place, label: `Move to ${place}`, icon: "" };
    const first = actions.find((action) => action.args.includes(place));
    return {
      place,
      label: `Choices at ${place}`,
      icon: (first && commandOf(session, first)?.icon) || "ellipsis",
    };
  };
  const onPlace = (/** @type {string} */ place, /** @type {Point} */ point) => {
    const move = picture?.spots[place] && moveTo(session, place);
    return move ? session.send(move.line) : openPlaceMenu(session, place, point);
  };
  return {
    ...cardControls(session),
    selected: actor,
    targets: actions
      .flatMap((action) => action.figures)
      .filter((id) => session.card(id)?.side !== session.card(actor)?.side),
    spots: Object.keys(picture?.spots ?? {}).map(drawSpot),
    onFigure: (id) => openFigureMenu(session, id),
    onPlace,
  };
}
