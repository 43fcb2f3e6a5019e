// The sheets, the log, explanations and the timeline: shared by the live table and the replay.
"use strict";

function drawFrame(frame, play = {}) {
  $("quest").textContent = frame.quest;
  $("status").textContent = frame.status;
  drawBoard(frame, play);
  fill($("sheets"), frame.sheets.map((sheet) => drawSheet(sheet, frame, play)));
}

function drawSheet(sheet, frame, play) {
  const chip = (kind, topic, ...content) => play.onWhy
    ? h("button", { type: "button", class: `chip ${kind}`, onclick: () => play.onWhy(sheet.id, topic) }, content)
    : h("span", { class: `chip ${kind}` }, content);
  const numbers = (values, kind) => Object.entries(values).map(([name, value]) =>
    chip(kind, name, h("span", {}, words(name)), " ", h("b", {}, value), meter(value)));
  const named = (texts, kind) => texts.map((text) =>
    chip(`${kind} ${/\((spent|stowed)\)/.test(text) ? "used" : ""}`, text.split(" ")[0], words(text)));
  const acting = frame.acting.includes(sheet.id);
  const marks = [isFoe(sheet, frame) && "foe", acting && "acting", sheet.status && "out", !sheet.kind && "plain",
    frame.putBack?.figures.includes(sheet.id) && "changed"];
  return h(
    "article",
    { class: ["sheet", ...present(marks)].join(" "), "aria-label": sheet.name },
    h("h3", {},
      play.onFigure && sheet.kind ? button(sheet.name, () => play.onFigure(sheet.id), { class: "name" }) : sheet.name,
      acting && h("span", { class: "tag" }, "to act"),
      h("small", {}, present([sheet.kind !== sheet.id.replace(/-\d+$/, "") && words(sheet.kind), sheet.place, sheet.status]).join(" · "))),
    h("div", { class: "chips" }, numbers(sheet.counters, "counter"), numbers(sheet.stats, "stat")),
    h("div", { class: "chips" }, named(sheet.effects, "effect"), named(sheet.markers, "marker"),
      Object.values(sheet.items).map((items) => named(items, "item"))),
  );
}

function meter(value) {
  const [now, most] = String(value).split("/").map(Number);
  return most > 1 && h("meter", { min: 0, max: most, low: most / 3 + 0.01, optimum: most, value: now, "aria-hidden": "true" });
}

function drawLog(lines, onLine, before = null) {
  const story = $("story");
  const atEnd = story.scrollHeight - story.scrollTop - story.clientHeight < 60;
  fill($("log"), before && h("li", {}, before), lines.filter((line) => !line.quiet).map((line) => h(
    "li",
    { class: `${line.kind} ${line.abandoned ? "abandoned" : ""}` },
    h("button", { type: "button", onclick: () => onLine(line) },
      h("span", { class: "headline" }, h("b", {}, line.number), " ", line.headline, line.abandoned && " (abandoned)"),
      line.story.map((text) => h("span", {}, text))),
  )));
  if (atEnd) story.scrollTop = story.scrollHeight;
}

function drawWhy(why) {
  const lists = [h("ul", { class: "why" })];
  for (const [depth, entry, text, rule] of why.causes) {
    const below = h("ul");
    lists[depth].append(h("li", {}, entry ? h("b", {}, `Entry ${entry} `) : "", text, " ", rule && h("code", {}, rule), below));
    lists[depth + 1] = below;
  }
  const rules = h("ul", { class: "rules" }, why.rules.map((rule) => h("li", {}, rule)));
  return [lists[0], why.rules.length > 0 && h("details", { open: why.rules.length < 5 }, h("summary", {}, "The rules as they stood"), rules)];
}

// A slider from 1 to a last stop. `show(n)` draws a stop, and may be asynchronous.
class Timeline {
  constructor(show) {
    this.show = show;
    this.slider = h("input", { type: "range", min: 1, "aria-label": "Entry", oninput: () => this.go(this.at) });
    this.playButton = button("Play", () => this.toggle());
    this.caption = h("span", { class: "caption" });
    const step = (text, label, by) => button(text, () => this.go(this.at + by), { "aria-label": label });
    fill($("timeline"), this.playButton, step("‹", "Step back", -1), this.slider, step("›", "Step on", 1), this.caption);
  }

  get at() { return Number(this.slider.value); }
  get atEnd() { return this.at >= Number(this.slider.max); }

  reach(last, follow) {
    this.slider.max = last;
    if (follow) this.slider.value = last;
  }

  async go(stop) {
    this.slider.value = stop;
    return this.show(this.at);
  }

  async toggle() {
    const run = (this.playing = this.playing ? null : {});
    this.playButton.textContent = run ? "Pause" : "Play";
    if (run && this.atEnd) await this.go(1);
    while (run && this.playing === run) {
      const quiet = await this.go(this.at + 1);
      if (this.atEnd) return this.toggle();
      await new Promise((wake) => setTimeout(wake, quiet ? 0 : 700));
    }
  }
}
