// A part of the dialog that waits for a long read.

import { whenClosed } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";

/** @import { Child, Watch } from "../types.js" */

/**
 * Gives a function that fills the element with what it is given to load. A read is given up when
 * another takes its place or the dialog closes, so a slow answer never covers a newer one.
 * @param {HTMLElement} element
 */
export function loader(element) {
  let current = new AbortController();
  whenClosed(() => current.abort());
  return async (/** @type {(watch: Watch) => Promise<Child>} */ load) => {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    const bar = h("progress", { "aria-label": "Reading the log" });
    const onProgress = (/** @type {number} */ share) => {
      bar.value = share;
    };
    fill(element, h("p", { class: "hint", role: "status" }, "Reading the log…"), bar);
    const content = await load({ signal, onProgress }).catch((error) =>
      h("p", { role: "alert" }, error.message),
    );
    if (!signal.aborted) fill(element, content);
  };
}
