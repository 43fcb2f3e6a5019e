// The live table: talking to the server, keeping up with it, and keeping it honest.
"use strict";

let table = null;
let timeline = null;
let viewing = null; // The past entry on show, if any.
let earlier = []; // Older lines of the log that were asked for.
let sending = false;
let rewritten = false;

const OFFLINE = "The table cannot be reached. Trying again…";
const PAGE_ID = crypto.getRandomValues(new Uint32Array(2)).join("-");
const RECEIPT_KEY = `receipt ${location.pathname}`;

function warn(text) {
  const dialog = $("dialog");
  dialog.querySelector(".error")?.remove();
  if (text && dialog.open) return dialog.querySelector(".dialog-head").after(h("p", { class: "error", role: "alert" }, text));
  const shown = text || (rewritten && `History was rewritten or cut short: your receipt ${rewritten} no longer holds.`);
  $("alert").hidden = !shown;
  $("alert").textContent = shown || "";
}

// Returns undefined, having said why, if the request fails.
async function api(name, query = {}, body = undefined) {
  const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(`api/${name}?${new URLSearchParams(query)}`, options);
    const answer = await response.json();
    if (response.ok) return answer;
    warn(answer.error);
  } catch {
    warn(OFFLINE);
  }
}

// The same line given at the same entry has the same ID, so a second tap or a retry acts once.
async function send(line, { atAnyTime = false } = {}) {
  if (sending) return;
  sending = true;
  const id = `${PAGE_ID} ${table.last} ${line.slice(0, 100)}`;
  const result = await api("do", {}, { line, id, seen: atAnyTime ? null : table.last });
  if (result) {
    $("dialog").close();
    warn("");
    chosenFigure = line.split(" ")[0] === table.actions[0]?.actor ? null : chosenFigure;
    viewing = null;
  }
  await refresh();
  sending = false;
  return result;
}

async function checkReceipt(latest) {
  const held = localStorage.getItem(RECEIPT_KEY);
  if (held && held !== latest && !rewritten) {
    const answer = await api("receipt", { entry: held.split("-")[0] });
    if (answer === undefined) return;
    if (answer !== held) { rewritten = held; warn(""); }
  }
  if (!rewritten) localStorage.setItem(RECEIPT_KEY, latest);
}

let refreshes = 0;
async function refresh() {
  const mine = ++refreshes;
  const fresh = await api("table");
  if (!fresh || mine !== refreshes) return;
  if ($("alert").textContent === OFFLINE) warn("");
  if (fresh.lobby) return $("main").className === "lobby" || drawLobby(fresh.lobby);
  if ($("main").className === "lobby") return location.reload();
  if (!table) setUp(fresh.seat);
  const changed = fresh.receipt !== table?.receipt;
  table = fresh;
  if (changed) earlier = [];
  timeline.reach(table.last, !viewing);
  if (changed && !viewing) drawTable();
  await checkReceipt(table.receipt);
}

function drawTable() {
  const lines = [...earlier, ...table.log];
  const more = async () => {
    earlier = [...(await api("log", { last: lines[0].number - 1 }) ?? []), ...earlier];
    drawTable();
  };
  drawFrame(table, playOn(table));
  drawMoves(table);
  drawLog(lines, explainLine, lines[0].number > 1 && button("Earlier…", more, { class: "quiet" }));
  timeline.caption.textContent = `Now · receipt ${table.receipt}`;
}

async function showEntry(number) {
  viewing = number < table.last ? number : null;
  if (!viewing) return drawTable();
  const past = await api("table", { at: number });
  if (!past || viewing !== number) return;
  const abandoned = [...earlier, ...table.log].find((line) => line.number === number)?.abandoned;
  drawFrame(past, { onWhy: (figure, stat) => explain(`${words(stat)} at entry ${number}`, { figure, stat }) });
  fill($("choices"), h("h2", {}, `Entry ${number}, ${past.line.headline}${abandoned ? " (abandoned)" : ""}`),
    past.line.story.map((text) => h("p", {}, text)),
    h("div", { class: "choices" }, button("Back to now", () => timeline.go(table.last), { class: "primary" }),
      button("Why?", () => explainLine({ ...past.line, abandoned }))));
  timeline.caption.textContent = `Entry ${number} of ${table.last}`;
  return past.line.quiet;
}

function setUp(seat) {
  const line = textInput({ "aria-label": "Command", placeholder: "Or type a command", spellcheck: "false" });
  const typed = async () => { if (await send(line.value)) line.value = ""; };
  fill($("moves"), h("div", { id: "choices" }), form(typed, line, h("button", {}, "Do")));
  fill($("tools"), h("span", { class: "seat" }, seat),
    button("Undo", () => send("undo")), button("Redo", () => send("redo")),
    seat === "gm" && button("Override", override), button("Rulings", showRulings), button("Dice", showDice),
    seat === "gm" && button("Seats", showSeats));
  timeline = new Timeline(showEntry);
}

function listen() {
  const news = new EventSource("api/events");
  news.onopen = refresh;
  news.onmessage = (event) => Number(event.data) !== table?.last && !sending && refresh();
  news.onerror = () => {
    warn(OFFLINE);
    if (news.readyState === EventSource.CLOSED) setTimeout(listen, 2000);
  };
}

// The second tap of a double tap may land on whatever the first one put there.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#map, #choices, #tools, dialog") && !event.target.closest(".die, input")) event.stopPropagation();
}, true);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
listen();
