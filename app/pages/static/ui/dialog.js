// The one dialog, which is a sheet from the bottom on a phone, and the messages shown over the page.

import { button, fill, h, iconButton } from "./dom.js";
import { spendTap } from "./taps.js";

/** @import { Child } from "../types.js" */
/**
 * What becomes of a dialog when play moves on under it. A menu closes, since its choices may be
 * gone. A form keeps what was entered, but does nothing until the change has been acknowledged.
 * @typedef {"menu" | "form" | "stay" | (() => void)} OnChange
 */

const TOAST_SECONDS = 8;
const element = h("dialog", { "aria-labelledby": "dialog-title" });
const toast = h("div", { class: "toast", role: "alert" });
const banners = [0, 1].map(() => h("p", { class: "connection", role: "status" }));
let problem = h("div");
let body = h("fieldset");
/** @type {OnChange} */
let onChange = "stay";
let toastTimer = 0;

element.addEventListener("click", (event) => event.target === element && closeDialog());

export function mountDialog() {
  document.body.append(element, toast, banners[0]);
}

/** @param {Child} title @param {Child} content @param {OnChange} whenPlayMoves */
export function openDialog(title, content, whenPlayMoves = "stay") {
  spendTap();
  onChange = whenPlayMoves;
  problem = h("div", { class: "problem", role: "alert" });
  body = h("fieldset", { class: "stack" }, content);
  const heading = h("h2", { id: "dialog-title", tabindex: -1 }, title);
  const head = h("div", { class: "dialog-head" }, heading, iconButton("x", "Close", closeDialog));
  fill(element, head, banners[1], problem, h("div", { class: "dialog-body", tabindex: 0 }, body));
  fill(toast);
  if (!element.open) element.showModal();
  heading.focus();
}

export function closeDialog() {
  if (!element.open) return;
  spendTap();
  element.close();
}

export function playMovedOn() {
  if (!element.open || onChange === "stay") return;
  if (onChange === "menu") {
    element.close();
    warn("The table has changed, so that menu was closed.");
  } else if (onChange === "form") {
    body.disabled = true;
    const carryOn = () => {
      body.disabled = false;
      fill(problem);
    };
    fill(
      problem,
      h("p", {}, "The table has changed since you opened this."),
      button("Carry on", carryOn),
    );
  } else onChange();
}

/** Say what went wrong, in the dialog if it is open. @param {string} text @param {Child} remedy */
export function warn(text, remedy = null) {
  if (element.open) {
    if (!body.disabled) fill(problem, h("p", {}, text), remedy);
    return;
  }
  fill(toast, h("p", {}, text), remedy, iconButton("x", "Dismiss", clearWarning));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearWarning, TOAST_SECONDS * 1000);
}

export function clearWarning() {
  fill(toast);
  if (!body.disabled) fill(problem);
}

/** @param {() => void} act What to do when the dialog is next closed. */
export function whenClosed(act) {
  element.addEventListener("close", act, { once: true });
}

export const isDialogOpen = () => element.open;

/** Say how the connection stands, over the page and over the dialog alike. @param {string} text */
export function showConnection(text) {
  for (const banner of banners) banner.textContent = text;
}
