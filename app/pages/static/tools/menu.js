// The menu. A new view is a module beside this one, and a row here.

import { tile } from "../play/forms.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { openBriefing } from "./campaign.js";
import { CHRONICLE_VIEWS } from "./chronicle.js";
import { openFairness } from "./fairness.js";
import { openRulings } from "./rulings.js";
import { openSeats } from "./seats.js";
import { openSettings } from "./settings.js";
import { openCommandBox, openNote } from "./writing.js";

/** @import { Session } from "../play/session.js" */

/** @type {{icon: string, label: string, help: string, open: (session: Session) => unknown, gmOnly?: boolean}[]} */
const VIEWS = [
  { icon: "scroll-text", label: "Briefing", help: "What this quest is about.", open: openBriefing },
  ...CHRONICLE_VIEWS,
  {
    icon: "qr-code",
    label: "Seats",
    help: "Bring in the players' phones.",
    open: openSeats,
    gmOnly: true,
  },
  { icon: "notebook-pen", label: "Note", help: "Add your own words to the story.", open: openNote },
  {
    icon: "scale",
    label: "Rulings",
    help: "Disputes, and how they were settled.",
    open: openRulings,
  },
  { icon: "chart-column", label: "Dice", help: "Have they been fair?", open: openFairness },
  {
    icon: "settings",
    label: "Options",
    help: "Choices of rules, and your own content.",
    open: openSettings,
    gmOnly: true,
  },
  {
    icon: "keyboard",
    label: "Type a command",
    help: "For those who know the notation.",
    open: openCommandBox,
  },
  {
    icon: "house",
    label: "Lobby",
    help: "Start or resume another game.",
    open: () => location.assign("?lobby"),
    gmOnly: true,
  },
];

/** @param {Session} session */
export function openMenu(session) {
  const views = VIEWS.filter((view) => session.isGm || !view.gmOnly);
  const tiles = views.map((view) =>
    tile(view.icon, view.label, view.help, () => view.open(session)),
  );
  openDialog(session.table.seatName, [
    h("div", { class: "tiles" }, tiles),
    h("small", {}, `Receipt ${session.table.version}`),
  ]);
}
