// Resuming a game, or starting one.
"use strict";

function drawLobby({ games, files, packs }) {
  const begin = async (settings) => {
    const result = await api("begin", {}, settings);
    if (result) location.replace(`../${result.token}/`);
  };
  const options = (pairs) => pairs.map(([value, text]) => h("option", { value }, text));
  const [quest, party] = [h("select"), h("select")];
  const offerSamples = () => {
    const pack = packs[rules.selectedIndex];
    for (const [select, kind] of [[quest, "quest"], [party, "party"]]) {
      fill(select, options([["", "The usual one"], ...[...pack[kind], ...files].map((name) => [name, name.includes(".") ? name : words(name)])]));
    }
  };
  const rules = h("select", { onchange: offerSamples }, options(packs.map((pack) => [pack.name, pack.title])));
  const name = h("input", { type: "text", required: true, value: new Date().toISOString().slice(0, 10) });
  const dice = h("select", {}, options([["engine", "Questlog rolls and draws"], ["table", "We use real dice and cards"]]));
  const positions = h("select", {}, options([["engine", "Questlog keeps the map"], ["table", "The real board is the only map"]]));
  const inputs = { name, rules, quest, party, dice, positions };
  const start = () => begin(Object.fromEntries(Object.entries(inputs).map(([key, input]) => [key, input.value])));
  offerSamples();
  $("main").className = "lobby";
  fill($("main"),
    games.length > 0 && h("section", {}, h("h2", {}, "Resume a game"), h("div", { class: "choices" }, games.map((game) => button(game, () => begin({ resume: game }))))),
    h("section", {}, h("h2", {}, "Start a game"), form(start,
      field("Name", name), field("Rules", rules), field("Quest", quest), field("Party", party), field("Dice", dice), field("Positions", positions),
      h("p", { class: "hint" }, "Quest and party files in the server's folder are listed too."),
      h("button", { class: "primary" }, "Start"))));
}
