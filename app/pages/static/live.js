// Where the live page starts: the lobby, or the table.

import { showLobby } from "./lobby/lobby.js";
import { isExpected, Server } from "./play/server.js";
import { Session } from "./play/session.js";
import { showTable } from "./play/table.js";
import { mountDialog, showConnection, warn } from "./ui/dialog.js";
import { guardTaps } from "./ui/taps.js";

const CONNECTION = {
  ok: "",
  slow: "Waiting for the table…",
  offline: "The table cannot be reached. Trying again…",
  "no-seat": "This link is withdrawn, or its game is not open. Ask the game master.",
};

// Whatever asked the server for something, a refusal is shown in the same way.
addEventListener("unhandledrejection", (event) => {
  if (!isExpected(event.reason)) return;
  event.preventDefault();
  warn(event.reason.message);
});

async function start() {
  const server = new Server((status) => showConnection(CONNECTION[status]));
  const table =
    location.search === "?lobby" ? null : await server.insist(() => server.read("table"));
  if (table) showTable(new Session(server, table));
  else await showLobby(server);
}

mountDialog();
guardTaps();
start();
