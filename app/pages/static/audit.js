// Explaining, disputing, ruling, overriding and amending, and the charts of the dice.
"use strict";

const quoted = (text) => `"${text.replace(/["“”„]/g, '""')}"`;
const textInput = (attributes = {}) => h("input", { type: "text", autocomplete: "off", autocapitalize: "off", ...attributes });

async function explain(title, query, ...more) {
  const why = await api("why", { ...query, ...(viewing && !query.entry ? { at: viewing } : {}) });
  if (why) openDialog(title, drawWhy(why), more);
}

function explainLine(line) {
  const isGm = table.seat === "gm";
  const isCommand = ["command", "joined", "bot"].includes(line.kind) && !line.abandoned;
  explain(`Why: entry ${line.number}`, { entry: line.number }, h("div", { class: "choices" },
    button("Show the table then", () => { $("dialog").close(); timeline.go(line.number); }),
    button("Dispute", () => dispute(line)),
    isGm && isCommand && button("Amend", () => amend(line)),
    isGm && button("Undo to here", () => send(`undo to ${line.number}`))));
}

function dispute(line) {
  const claim = textInput({ required: true });
  const submit = async () => {
    const result = await send(`dispute ${line.number} ${quoted(claim.value)}`, { atAnyTime: true });
    if (result?.precedents.length) openDialog("Earlier rulings on the same rule", result.precedents.map((text) => h("p", {}, text)));
  };
  openDialog(`Dispute entry ${line.number}`, form(submit, field("What was wrong?", claim), h("button", { class: "primary" }, "Flag it and play on")));
  claim.focus();
}

function ruleOn({ number, target, claim, seat }) {
  const reason = textInput({ required: true });
  const submit = (verdict) => send(`ruling ${number} ${verdict} ${quoted(reason.value)}`, { atAnyTime: true });
  openDialog(`Rule on entry ${target}`, h("p", {}, `${seat}: ${claim}`), form(submit, field("Reason", reason), h("div", { class: "choices" },
    h("button", { value: "uphold" }, "It stands"), h("button", { value: "correct" }, "It was wrong"))));
  reason.focus();
}

function amend(line) {
  const how = h("select", {}, ["replace", "insert", "remove"].map((way) =>
    h("option", { value: way }, { replace: "Replace it with", insert: "Insert before it", remove: "Remove it" }[way])));
  const [command, reason, answers] = [textInput({ value: line.command }), textInput(), textInput()];
  const drop = h("input", { type: "checkbox" });
  const outcome = h("div");
  const preview = async () => {
    const change = {
      entry: line.number, [how.value]: how.value === "remove" || command.value, reason: reason.value, drop: drop.checked,
      answers: present(answers.value.split(";").map((answer) => answer.trim())),
    };
    fill(outcome);
    const result = await api("amend", {}, change);
    if (!result) return;
    const accept = async () => { if (await api("amend", {}, { ...change, seen: result.seen })) $("dialog").close(); };
    fill(outcome, h("pre", {}, result.lines.join("\n")), button("Accept", accept, { class: "primary", disabled: !result.ready }));
  };
  const fields = form(preview, field("Change", how), field("Command", command), field("Reason", reason),
    field("Real dice or choices that it asks for, parted by ;", answers),
    h("label", { class: "tick" }, drop, "Drop later commands that become illegal"), h("button", {}, "Preview"));
  fields.addEventListener("input", () => fill(outcome));
  openDialog(`Amend entry ${line.number}`, fields, outcome);
}

async function override() {
  const verbs = await api("overrides");
  if (!verbs) return;
  const hint = h("p", { class: "hint" });
  const describe = () => { const { usage, help } = verbs[which.selectedIndex]; fill(hint, h("code", {}, usage), " ", help); };
  const which = h("select", { onchange: describe }, verbs.map(({ verb }) => h("option", {}, verb)));
  const [details, reason] = [textInput({ placeholder: "elf body 4" }), textInput()];
  const submit = () => send(`gm ${which.value} ${details.value} ${reason.value && quoted(reason.value)}`);
  openDialog("The GM's word", form(submit, field("Command", which), hint, field("Details", details), field("Reason", reason),
    h("button", { class: "primary" }, "Override")));
  describe();
}

async function showRulings() {
  const found = await api("rulings");
  if (!found) return;
  const list = h("div");
  const draw = () => fill(list, found
    .filter((each) => JSON.stringify(Object.values(each)).toLowerCase().includes(search.value.toLowerCase()))
    .map((each) => h("p", {}, h("b", {}, `Entry ${each.target}, ${each.seat}: `), each.claim, h("br"),
      each.verdict ? `${each.verdict === "uphold" ? "It stands" : "It was wrong"}: ${each.reason}` : "Open.",
      each.remarks.map((remark) => ` ${remark}`))));
  const search = textInput({ oninput: draw });
  draw();
  openDialog("Disputes and rulings", found.length ? [field("Search by words or rule", search), list] : "Tap a line of the log to dispute it.");
}

async function showDice() {
  const tallies = await api("dice");
  if (!tallies) return;
  const charts = new Map();
  for (const tally of tallies) {
    const title = `${tally.seat}: ${tally.die}, ${tally.source === "table" ? "real dice" : "engine"}`;
    charts.set(title, [...(charts.get(title) ?? []), tally]);
  }
  openDialog("Dice", h("p", { class: "hint" }, tallies.length ? "Bars are what came up, and ticks what fair dice would give. Undone rolls count." : "No dice have been rolled."),
    h("div", { class: "charts" }, [...charts].map(([title, rows]) => h("figure", {}, h("figcaption", {}, title), rows.map(drawTally)))));
}

function drawTally({ face, observed, expected, dice, suspect }) {
  const width = (count) => 100 * count / (face === "total" ? 2 * expected : dice);
  return h("div", { class: "tally" }, h("span", {}, words(face)),
    svg("svg", { viewBox: "0 0 100 10", preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("rect", { width: width(observed), y: 1.5, height: 7 }), svg("path", { d: `M${width(expected)} 0v10` })),
    h("span", {}, `${observed} / ${expected.toFixed(1)}`, suspect && h("b", {}, " suspect")));
}

async function showSeats() {
  const seats = await api("seats");
  if (!seats) return;
  const local = seats[0].link.includes("//127.0.0.1");
  openDialog("Seats", h("p", { class: "hint" }, local ? "These links work on this computer only. Serve with --lan to let phones join." : "Show each player their own code, and nobody else's."),
    seats.filter(({ seat }) => seat !== "gm").map(({ seat, link, code }) => h("details", { name: "seat" },
      h("summary", {}, seat), h("img", { src: code, alt: `QR code for ${seat}` }), h("a", { href: link, target: "_blank" }, link))));
}
