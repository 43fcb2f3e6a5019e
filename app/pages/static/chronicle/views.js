// The views of a game's past, which the live table and the exported replay both offer.

import { openPrint } from "./paper.js";
import { openSearch } from "./search.js";
import { openChronicle } from "./summary.js";

export const VIEWS = [
  {
    icon: "book-marked",
    label: "Chronicle",
    help: "What happened, and who did what.",
    open: openChronicle,
  },
  {
    icon: "search",
    label: "Search",
    help: "Find a word in the story or the notes.",
    open: openSearch,
  },
  {
    icon: "printer",
    label: "Print",
    help: "Hero sheets, and how to set the table up.",
    open: openPrint,
  },
];
