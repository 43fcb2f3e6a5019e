// One seat at the live table: what it knows of the game, and giving commands.

import { clearWarning, closeDialog, playMovedOn, warn } from "../ui/dialog.js";
import { button } from "../ui/dom.js";
import { recall, remember } from "../ui/memory.js";
import { spendTap } from "../ui/taps.js";
import { isExpected, Refusal } from "./server.js";

/** @import { Frame, Line, Table } from "../types.js" */
/** @import { Server } from "./server.js" */

/** Text as one word of a command. @param {string} text */
export const quoted = (text) => `"${text.replace(/["“”„]/g, '""')}"`;

export class Session extends EventTarget {
  /** The story so far, as far back as it has been read. @type {Line[]} */
  lines = [];
  /** The lines that the latest change brought. @type {Line[]} */
  fresh = [];
  /** The earlier table that is on show, if any. @type {(Frame & {line: Line}) | null} */
  past = null;
  /** A receipt that the history no longer fits. */
  brokenReceipt = "";

  #attention = { figure: "", during: "" };
  #sending = 0;
  #missedNews = false;
  #asked = 0;
  #wanted = 0;

  /** Fires "change" whenever there is something new to draw. @param {Server} server @param {Table} table */
  constructor(server, table) {
    super();
    this.server = server;
    this.table = table;
    this.lines = table.story;
    this.fresh = table.story.filter((line) => line.beats.length).slice(-1);
    this.#checkReceipt();
  }

  get isGm() {
    return this.table.seat === "gm";
  }

  /** @param {string} id */
  card(id) {
    return this.table.cards.find((card) => card.id === id);
  }

  /** @param {string} [version] */
  hear(version) {
    if (version === this.table.version) return;
    if (this.#sending) this.#missedNews = true;
    else this.#refresh().catch((error) => error instanceof Refusal && warn(error.message));
  }

  /** Act with a figure, until the turn passes. @param {string} figure */
  choose(figure) {
    this.#attention = { figure, during: this.table.acting.join(",") };
    return this.#refresh();
  }

  /**
   * Give a command for the table as it is on screen, and resolve to its entries if it is accepted.
   * One for `anyTime` does not depend on the table, and waits its turn behind any other.
   * @param {string} line @param {{anyTime?: boolean, keepOpen?: boolean}} how
   */
  async send(line, { anyTime = false, keepOpen = false } = {}) {
    if (this.#sending && !anyTime) return null;
    if (!anyTime || !keepOpen) spendTap();
    this.#setSending(1);
    try {
      const { entries } = await this.server.write("do", {
        line,
        seen: anyTime ? null : this.table.last,
      });
      clearWarning();
      if (!keepOpen) closeDialog();
      this.past = null;
      await this.server.insist(() => this.#refresh());
      this.dispatchEvent(new Event("acted"));
      return entries;
    } catch (error) {
      if (!isExpected(error)) throw error;
      this.#explain(error, line);
      this.#missedNews = true;
      return null;
    } finally {
      this.#setSending(-1);
    }
  }

  /** Show the table at an entry. Resolves to whether that entry has a story. @param {number} entry */
  async lookBack(entry) {
    this.#wanted = entry;
    const past = entry < this.table.last ? await this.server.read("past", { at: entry }) : null;
    if (entry !== this.#wanted) return true;
    this.past = past && { ...past, line: { ...past.line, last: entry } };
    this.#changed();
    return !past || past.line.beats.length > 0;
  }

  async readEarlier() {
    const first = this.lines[0].number;
    const earlier = await this.server.read("story", { last: first - 1 });
    if (this.lines[0].number === first) this.lines = [...earlier, ...this.lines];
    this.#changed();
  }

  /** @param {Error} error @param {string} line */
  #explain(error, line) {
    const code = error instanceof Refusal ? error.code : "";
    if (code === "stale")
      return warn("Someone else was quicker, so that was not played. Look again.");
    const waivable = this.isGm && ["rule", "phase"].includes(code) && !line.startsWith("gm ");
    const { entry } = this.table;
    const allow = () => entry === this.table.entry && this.send(`gm allow ${line}`);
    warn(error.message, waivable && button("Allow it anyway", allow));
  }

  /** @param {number} by */
  #setSending(by) {
    this.#sending += by;
    document.body.setAttribute("aria-busy", String(this.#sending > 0));
    if (this.#sending || !this.#missedNews) return;
    this.#missedNews = false;
    this.hear();
  }

  async #refresh() {
    const mine = ++this.#asked;
    const first = this.lines.at(-1)?.number ?? 1;
    const table = await this.server.read("table", { ...this.#attention, first });
    if (mine !== this.#asked) return;
    if (!table) return location.reload();
    const before = this.table;
    this.table = table;
    if (table.version !== before.version) {
      this.fresh = table.story.filter((line) => line.last > before.last);
      this.#addLines(table.story);
      this.#checkReceipt();
    }
    if (table.actor !== this.#attention.figure) this.#attention = { figure: "", during: "" };
    // A figure that has taken the turn is let go when that turn ends, whoever's comes next.
    else if (table.acting.includes(table.actor)) this.#attention.during = table.acting.join(",");
    this.#changed();
    if (table.entry !== before.entry) playMovedOn();
  }

  /** Older lines are kept, unless there is a gap or an undo may have abandoned them. @param {Line[]} latest */
  #addLines(latest) {
    const older = this.lines.filter((line) => line.last < latest[0].number);
    const joins = older.at(-1)?.last === latest[0].number - 1;
    this.lines = joins && !this.fresh.some((line) => line.putBack) ? [...older, ...latest] : latest;
  }

  async #checkReceipt() {
    const [held, { version, last }] = [recall("receipt"), this.table];
    if (this.brokenReceipt || held === version) return;
    const query = { receipt: held, entry: recall("receipt entry") || 1 };
    const holds = !held || (await this.server.insist(() => this.server.read("receipt", query)));
    if (holds) {
      remember("receipt", version);
      remember("receipt entry", last);
    } else {
      this.brokenReceipt = held;
      this.#changed();
    }
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
