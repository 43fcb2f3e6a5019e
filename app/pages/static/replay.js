// An exported game, replayed from the data in its own page.
"use strict";

const game = JSON.parse($("game").textContent);
const parts = game.steps.flatMap((step) => step.parts);
const lookUp = (numbers) => numbers.map((number) => parts[number]);

function showStep(stop) {
  const { frame, line } = game.steps[stop - 1];
  const picture = frame.picture && { ...frame.picture, shapes: lookUp(frame.picture.shapes) };
  drawFrame({ ...frame, picture, sheets: lookUp(frame.sheets) });
  const recent = game.steps.slice(Math.max(0, stop - 60), stop);
  drawLog(recent.map((step) => step.line), (chosen) => {
    const { why } = recent.find((step) => step.line === chosen);
    openDialog(`Why: entry ${chosen.number}`, drawWhy({ ...why, rules: lookUp(why.rules) }));
  });
  $("story").scrollTop = $("story").scrollHeight;
  timeline.caption.textContent = `Entry ${line.number}${line.abandoned ? ", abandoned" : ""}`;
}

const timeline = new Timeline(showStep);
$("main").classList.add("replay");
fill($("tools"), h("span", { class: "seat" }, `As ${game.seat} saw it · receipt ${game.receipt}`));
timeline.reach(game.steps.length, true);
showStep(game.steps.length);
