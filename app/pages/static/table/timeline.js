// The slider for looking back through a game.

import { h, iconButton, patch } from "../ui/dom.js";

const STEP_SECONDS = 1.1;

export class Timeline {
  #slider = h("input", { type: "range", min: 1, value: 1, "aria-label": "Timeline" });
  #buttons = h("span", { class: "row" });
  #caption = h("small", { class: "caption" });
  #timer = 0;
  #show;

  element = h("div", { class: "timeline" }, this.#buttons, this.#slider, this.#caption);

  /** @param {(stop: number) => unknown} show Resolves to false for a stop with nothing to tell. */
  constructor(show) {
    this.#show = show;
    this.#slider.oninput = () => {
      this.#pause();
      show(this.#stop);
    };
    this.#drawButtons();
  }

  get #stop() {
    return Number(this.#slider.value);
  }

  get #last() {
    return Number(this.#slider.max);
  }

  /** @param {number} stop @param {number} last @param {string} caption */
  set(stop, last, caption) {
    this.#slider.max = String(last);
    this.#slider.value = String(stop);
    this.#caption.textContent = caption;
  }

  /** @param {number} by */
  async #step(by) {
    for (let stop = this.#stop + by; stop >= 1 && stop <= this.#last; stop += by) {
      if ((await this.#show(stop)) !== false) break;
    }
    if (this.#stop >= this.#last) this.#pause();
  }

  #play() {
    if (this.#stop >= this.#last) this.#show(1);
    this.#timer = setInterval(() => this.#step(1), STEP_SECONDS * 1000);
    this.#drawButtons();
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#drawButtons();
  }

  #drawButtons() {
    patch(
      this.#buttons,
      iconButton("chevron-left", "Step back", () => this.#step(-1)),
      this.#timer
        ? iconButton("pause", "Pause", () => this.#pause())
        : iconButton("play", "Play", () => this.#play()),
      iconButton("chevron-right", "Step forward", () => this.#step(1)),
    );
  }
}
