// The form that starts a game.

import { filePicker } from "../tools/files.js";
import { optionField } from "../tools/settings.js";
import { button, fill, h, icon, iconButton } from "../ui/dom.js";
import { folded, form, labelled, picker, submitButton, textInput } from "../ui/inputs.js";

/** @import { Lobby, Pack } from "../types.js" */
/** @import { Server } from "../play/server.js" */

const USUAL_PARTY = 4;
/** @type {Record<string, [string, string]>} */
const MAPS = {
  squares: ["swords", "On a board of squares"],
  inches: ["ruler", "On an open table, in inches"],
  areas: ["map", "On a map of areas"],
};
const DICE = [
  {
    value: "engine",
    icon: "zap",
    label: "Questlog rolls",
    help: "It rolls and draws for everyone, and each roll can be checked.",
  },
  {
    value: "table",
    icon: "dices",
    label: "We roll real dice",
    help: "It asks what came up, and which card was drawn.",
  },
];
const POSITIONS = [
  {
    value: "engine",
    icon: "map",
    label: "Questlog keeps the map",
    help: "It knows where everyone stands, and can play the monsters.",
  },
  {
    value: "table",
    icon: "users",
    label: "Our board is the only map",
    help: "It keeps the sheets and the turns, for any quest that you own.",
  },
];
const PARTIES = [
  { value: "ready", label: "A ready party or a file" },
  { value: "build", label: "Build our own" },
];

/** The date where the players are, as 2027-01-04. */
function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()]
    .map((n) => String(n).padStart(2, "0"))
    .join("-");
}

/** @param {Pack} pack */
function partyBuilder({ classes }) {
  /** @type {Map<HTMLElement, () => object>} */
  const heroes = new Map();
  const list = h("div", { class: "stack" });
  const add = () => {
    const usual = classes[heroes.size % classes.length];
    const kind = h(
      "select",
      { "aria-label": "Class" },
      classes.map((each) =>
        h("option", { value: each.value, selected: each === usual }, each.label),
      ),
    );
    const name = textInput({ "aria-label": "Hero's name", placeholder: "Name" });
    const player = textInput({ "aria-label": "Player", placeholder: "Player" });
    const leave = () => {
      heroes.delete(row);
      row.remove();
    };
    const row = h(
      "div",
      { class: "beside recruit" },
      kind,
      name,
      player,
      iconButton("x", "Leave this hero out", leave),
    );
    heroes.set(row, () => ({ kind: kind.value, name: name.value, player: player.value }));
    list.append(row);
  };
  classes.slice(0, USUAL_PARTY).forEach(add);
  const hint = h(
    "small",
    {},
    "Heroes with the same player share a phone. Names may be left empty.",
  );
  return {
    element: h("div", { class: "stack" }, list, button([icon("plus"), "Add a hero"], add), hint),
    heroes: () => [...heroes.values()].map((read) => read()),
  };
}

/** What depends on the rules: the quest, the party and the options. @param {Server} server @param {Pack} pack @param {string[]} files */
function packChoices(server, pack, files) {
  const usual = (/** @type {string} */ label) => [{ value: "", label }];
  const fitting = usual("The usual quest for these rules and this board");
  const quest = filePicker(server, "Quest", [...fitting, ...pack.quests], files);
  const party = filePicker(
    server,
    "Ready party",
    [...usual("The usual one"), ...pack.parties],
    files,
  );
  const content = filePicker(server, "Your own monsters and cards", usual("None"), files);
  const source = picker("Party", pack.classes.length ? PARTIES : PARTIES.slice(0, 1), {
    chosen: ["ready"],
  });
  const builder = partyBuilder(pack);
  const building = () => source.values()[0] === "build";
  source.element.onchange = () => {
    builder.element.hidden = !building();
    party.element.hidden = building();
  };
  builder.element.hidden = true;
  const options = pack.options.map((option) => ({ option, ...optionField(option) }));
  const changed = () => options.filter(({ option, input }) => input.value !== option.value);
  return {
    element: [
      quest.element,
      source.element,
      party.element,
      builder.element,
      folded(
        "Options and content",
        content.element,
        options.map((each) => each.element),
      ),
    ],
    settings: () => ({
      quest: quest.values().join(),
      party: party.values().join(),
      heroes: building() ? builder.heroes() : [],
      content: content.values(),
      options: Object.fromEntries(changed().map(({ option, input }) => [option.name, input.value])),
    }),
  };
}

/** @param {Pack} pack */
function entryFor({ name, title, base, geometry }) {
  const [emblem, board] = MAPS[geometry] ?? ["dices", ""];
  return {
    value: name,
    label: title,
    icon: emblem,
    help: base ? `For ${base}` : board,
    group: base ? "House rules" : "Games",
  };
}

/** @param {Server} server @param {Lobby} lobby @param {(settings: object) => unknown} begin */
export function newGameForm(server, lobby, begin) {
  const packs = lobby.packs.filter((pack) => !pack.problem);
  const name = textInput({ required: true, value: today() });
  const rules = picker("Rules", packs.map(entryFor), { chosen: [packs[0].name] });
  const dice = picker("Dice and cards", DICE, { chosen: ["engine"] });
  const positions = picker("The map", POSITIONS, { chosen: ["engine"] });
  let chosen = packChoices(server, packs[0], lobby.files);
  const dependent = h("div", { class: "stack" }, chosen.element);
  rules.element.onchange = () => {
    chosen = packChoices(
      server,
      packs.find((pack) => pack.name === rules.values()[0]) ?? packs[0],
      lobby.files,
    );
    fill(dependent, chosen.element);
  };
  const submit = () =>
    begin({
      name: name.value,
      rules: rules.values()[0],
      dice: dice.values()[0],
      positions: positions.values()[0],
      ...chosen.settings(),
    });
  const broken = lobby.packs.map(
    (pack) => pack.problem && h("p", { class: "hint" }, `${pack.title}: ${pack.problem}`),
  );
  return form(
    submit,
    labelled("Name of the game", name),
    rules.element,
    broken,
    dice.element,
    positions.element,
    dependent,
    submitButton("Start"),
  );
}
