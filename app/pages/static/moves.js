// What a seat can do now: buttons for its legal actions, or for the answers to a question.
"use strict";

let chosenFigure = null;

const actorsOf = (table) => [...new Set(table.actions.map((action) => action.actor))].filter(Boolean);
const selectedIn = (table) => (actorsOf(table).includes(chosenFigure) ? chosenFigure : table.actions[0]?.actor || null);
const placeOf = (action, table) => action.args.findLast((word) => table.picture?.spots[word]);
const nameOf = (id, table) => table.sheets.find((sheet) => sheet.id === id)?.name ?? words(id);
const wording = (parts, table) => parts.map((part) => nameOf(part, table)).join(" ");

// How the board and the sheets answer a tap.
function playOn(table) {
  const selected = selectedIn(table);
  const own = table.actions.filter((action) => action.actor === (selected ?? ""));
  const aimedAt = (word) => own.filter((action) => action.args.includes(word));
  return {
    selected,
    spots: [...new Set(present(own.map((action) => placeOf(action, table))))],
    targets: table.sheets.map((sheet) => sheet.id).filter((id) => id !== selected && aimedAt(id).length),
    onPlace: (place) => (aimedAt(place).length === 1 ? send(aimedAt(place)[0].line) : offer(place, aimedAt(place), table)),
    onPoint: own.some((action) => action.verb === "move") && ((point) => send(`${selected} move ${point}`)),
    onFigure: (id) => {
      const canAct = actorsOf(table).includes(id);
      const select = () => { chosenFigure = id; $("dialog").close(); drawTable(); };
      if (id !== selected && aimedAt(id).length) {
        offer(nameOf(id, table), aimedAt(id), table, canAct && button(`Act with ${nameOf(id, table)}`, select));
      } else if (canAct) select();
      else explain(nameOf(id, table), { figure: id });
    },
    onWhy: (figure, stat) => explain(`${nameOf(figure, table)}: ${words(stat)}`, { figure, stat }),
  };
}

function offer(title, actions, table, extra = null) {
  const choices = actions.map((action) =>
    button(wording(present([action.actor, action.verb, action.args]), table), () => send(action.line), { class: "primary" }));
  openDialog(title, h("div", { class: "choices" }, choices, extra));
}

function drawMoves(table) {
  const putBack = table.putBack && h("div", { class: "notice" }, h("h2", {}, "On the real table"),
    h("ul", {}, (table.putBack.lines.length ? table.putBack.lines : ["Nothing changes."]).map((line) => h("li", {}, line))));
  const disputes = table.disputes.map((dispute) => h("p", { class: "notice" },
    `Dispute on entry ${dispute.target}: ${dispute.claim} `,
    table.seat === "gm" && button("Rule", () => ruleOn(dispute))));
  fill($("choices"), putBack, table.question ? drawQuestion(table) : drawActions(table), disputes);
}

function drawActions(table) {
  if (!table.actions.length) return h("p", { class: "idle" }, table.over ? table.status : "Waiting for the others.");
  const selected = selectedIn(table);
  const byVerb = new Map();
  for (const action of table.actions.filter((each) => [selected, ""].includes(each.actor))) {
    const key = `${action.actor} ${action.verb}`;
    byVerb.set(key, [...(byVerb.get(key) ?? []), action]);
  }
  const buttons = [...byVerb.values()].map((actions) => {
    const { actor, verb } = actions[0];
    const forAll = !actor && byVerb.has(`${selected} ${verb}`) ? " all" : "";
    if (actions.length > 3) return button(`${words(verb)}…`, () => offer(words(verb), actions, table));
    return actions.map((action) => button(wording([verb, ...action.args], table) + forAll, () => send(action.line)));
  });
  const others = actorsOf(table).filter((id) => id !== selected && table.acting.includes(id));
  return [
    selected && h("h2", {}, nameOf(selected, table)),
    h("div", { class: "choices" }, buttons),
    others.length > 0 && h("div", { class: "chips" }, "Or act with ",
      others.map((id) => button(nameOf(id, table), () => { chosenFigure = id; drawTable(); }, { class: "chip" }))),
  ];
}

function drawQuestion(table) {
  const { text, verb, options, faces, dice, seat } = table.question;
  if (!table.actions.length) return h("p", { class: "idle" }, `${text} Waiting for ${seat}.`);
  const answers = options.map((option) =>
    button(wording([option.replace(/^total /, "")], table), () => send(`${verb} ${option}`), { class: "primary" }));
  const scoresOnly = !faces.length || options.some((option) => !option.split(" ").every((word) => faces.includes(word)));
  return [
    h("h2", { class: "question" }, text),
    options.includes("nobody") && options.includes("all")
      ? drawSeveral(table)
      : (scoresOnly || dice === 1) && h("div", { class: "choices" }, answers),
    faces.length > 0 && (scoresOnly || dice > 1) && drawFaces(faces, dice),
  ];
}

function drawSeveral(table) {
  const boxes = table.question.options.filter((option) => !["nobody", "all"].includes(option))
    .map((id) => h("input", { type: "checkbox", value: id }));
  const answer = () => send(`choose ${boxes.filter((box) => box.checked).map((box) => box.value).join(" ") || "nobody"}`);
  return form(answer, h("div", { class: "choices" },
    boxes.map((box) => h("label", { class: "tick" }, box, nameOf(box.value, table))), h("button", { class: "primary" }, "Answer")));
}

function drawFaces(faces, dice) {
  const tapped = [];
  const shown = h("span", { class: "tapped", role: "status" });
  const update = () => { shown.textContent = tapped.length ? `${tapped.map(words).join(", ")} (${tapped.length} of ${dice})` : "Tap each die as it fell:"; };
  const tap = (face) => {
    if (tapped.length < dice) tapped.push(face);
    update();
    if (tapped.length === dice) send(`dice ${tapped.join(" ")}`);
  };
  update();
  return [shown, h("div", { class: "choices" },
    faces.map((face) => button(words(face), () => tap(face), { class: `die ${face}` })),
    button("Start again", () => { tapped.length = 0; update(); }, { class: "quiet" }))];
}
