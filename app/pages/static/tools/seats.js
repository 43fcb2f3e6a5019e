// Each seat's link and QR code, who plays it, and whose dice it rolls.

import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { labelled } from "../ui/inputs.js";
import { recall, remember } from "../ui/memory.js";

/** @import { Seat } from "../types.js" */
/** @import { Session } from "../play/session.js" */

/** @type {[string, "player" | "dice" | "cards", string, Record<string, string>][]} */
const SETTINGS = [
  ["seat", "player", "Played by", { person: "A person", bot: "Questlog" }],
  ["dice", "dice", "Dice", { engine: "Questlog rolls", table: "Real dice" }],
  ["cards", "cards", "Cards", { engine: "Questlog draws", table: "Real cards" }],
];

/** @param {Session} session @param {Seat} seat @param {boolean} open @param {boolean} lan */
function drawSeat(session, seat, open, lan) {
  const withdraw = async () => {
    await session.server.write("withdraw", { seat: seat.seat });
    await openSeats(session, seat.seat);
  };
  const drawSetting = (/** @type {typeof SETTINGS[number]} */ [verb, key, label, values]) => {
    const options = Object.entries(values).map(([value, text]) =>
      h("option", { value, selected: value === seat[key] }, text),
    );
    const onchange = () =>
      session.send(`gm ${verb} ${seat.seat} ${select.value}`, { anyTime: true, keepOpen: true });
    const select = h("select", { onchange, "aria-label": label }, options);
    return labelled(label, select);
  };
  const invitation = seat.seat !== "gm" && [
    lan && h("img", { class: "code", src: seat.code, alt: `QR code for ${seat.name}` }),
    h("a", { href: seat.link, target: "_blank" }, seat.link),
    button("Withdraw this link, and make a new one", withdraw),
  ];
  const plays = seat.figures
    .filter((name) => name !== seat.name)
    .slice(0, 4)
    .join(", ");
  const summary = h("summary", {}, seat.name, plays && h("small", {}, ` ${plays}`));
  return h(
    "details",
    { name: "seat", open },
    summary,
    h(
      "div",
      { class: "stack" },
      invitation,
      h("div", { class: "beside" }, SETTINGS.map(drawSetting)),
    ),
  );
}

/** @param {Session} session */
export async function openSeats(session, shown = "") {
  const { seats, address, addresses, lan } = await session.server.read("seats", {
    address: recall("address"),
  });
  const onchange = () => {
    remember("address", select.value);
    return openSeats(session);
  };
  const select = h(
    "select",
    { onchange },
    addresses.map((each) => h("option", { selected: each === address }, each)),
  );
  const hint = lan
    ? "Show each player their own code, and nobody else's."
    : "These links work on this computer only. For phones, press Ctrl+C in the terminal and start again with “questlog serve --lan”. Nothing is lost.";
  openDialog("Seats", [
    h("p", { class: "hint" }, hint),
    addresses.length > 1 &&
      labelled("This computer's address", select, "If phones cannot connect, try another."),
    seats.map((seat) => drawSeat(session, seat, seat.seat === shown, lan)),
  ]);
}
