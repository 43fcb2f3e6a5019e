// Which part of the board is in view: dragging, pinching, the wheel, and following play.

/** @import { Box, Point } from "../types.js" */

const DRAG = 8; // Pixels that a finger may slip and still tap.
const CLOSEST = 160; // Pixels to a unit.
const COSY = 72; // No board is shown larger than this unless someone zooms in.

export class Camera {
  #element;
  /** @type {Point} */
  #centre = [0, 0];
  #scale = 30;
  /** @type {Box} */
  #bounds = [0, 0, 1, 1];
  /** @type {{focus: Box, subject: Point | null, finger: number} | null} */
  #scene = null;
  #steered = false;
  #dragged = false;
  /** @type {Map<number, Point>} */
  #fingers = new Map();

  /** @param {SVGElement} element */
  constructor(element) {
    this.#element = element;
    element.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) this.#fingers.clear();
      this.#dragged = this.#fingers.size > 0;
      this.#fingers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    element.addEventListener("pointermove", (event) => this.#drag(event));
    for (const name of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
      element.addEventListener(name, (event) => this.#fingers.delete(event.pointerId));
    }
    element.addEventListener("click", (event) => this.#dragged && event.stopPropagation(), true);
    const onWheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 400), [
        event.clientX,
        event.clientY,
      ]);
    };
    element.addEventListener("wheel", onWheel, { passive: false });
    new ResizeObserver(() => (this.#steered ? this.#apply() : this.#aim())).observe(element);
  }

  /** Pixels to a unit. */
  get scale() {
    return this.#scale;
  }

  /**
   * Show the `focus`, or if a unit would then be under `finger` pixels, the part around `subject`.
   * Someone who has moved the view keeps it, until the subject changes and is out of sight.
   * @param {Box} bounds @param {Box} focus @param {Point | null} subject @param {number} finger
   */
  follow(bounds, focus, subject, finger) {
    const moved = String(subject) !== String(this.#scene?.subject);
    this.#bounds = bounds;
    this.#scene = { focus, subject, finger };
    if (!this.#steered) this.#aim();
    else if (subject && moved && !this.#sees(subject)) this.#look(subject, this.#scale);
  }

  recentre() {
    this.#steered = false;
    this.#aim();
  }

  showAll() {
    const [left, top, width, height] = this.#bounds;
    this.#steered = true;
    this.#look([left + width / 2, top + height / 2], this.#fitting(this.#bounds));
  }

  /** @param {number} factor @param {Point} [pixel] What is under this stays there. */
  zoom(factor, pixel) {
    const scale = Math.max(
      this.#fitting(this.#bounds) / 1.5,
      Math.min(CLOSEST, this.#scale * factor),
    );
    const [x, y] = pixel ? this.pointAt(pixel) : this.#centre;
    const kept = this.#scale / scale;
    this.#steered = true;
    this.#look([x + (this.#centre[0] - x) * kept, y + (this.#centre[1] - y) * kept], scale);
  }

  /** @param {Point} pixel @returns {Point} */
  pointAt([x, y]) {
    const box = this.#element.getBoundingClientRect();
    return [
      this.#centre[0] + (x - box.left - box.width / 2) / this.#scale,
      this.#centre[1] + (y - box.top - box.height / 2) / this.#scale,
    ];
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#fingers.get(event.pointerId);
    if (!from) return;
    const [dx, dy] = [event.clientX - from[0], event.clientY - from[1]];
    if (!this.#dragged && Math.hypot(dx, dy) < DRAG) return;
    this.#dragged = this.#steered = true;
    const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
    this.#fingers.set(event.pointerId, [event.clientX, event.clientY]);
    const share = this.#scale * this.#fingers.size;
    this.#look([this.#centre[0] - dx / share, this.#centre[1] - dy / share], this.#scale);
    if (!other) return;
    const before = Math.hypot(from[0] - other[0], from[1] - other[1]);
    const after = Math.hypot(event.clientX - other[0], event.clientY - other[1]);
    if (before)
      this.zoom(after / before, [(event.clientX + other[0]) / 2, (event.clientY + other[1]) / 2]);
  }

  /** @returns {Point} */
  #size() {
    const { width, height } = this.#element.getBoundingClientRect();
    return [width || 300, height || 300];
  }

  /** @param {Box} box */
  #fitting([, , width, height]) {
    const [across, down] = this.#size();
    return Math.min(COSY, across / width, down / height);
  }

  /** @param {Point} point */
  #sees(point) {
    return this.#size().every(
      (pixels, axis) => Math.abs(point[axis] - this.#centre[axis]) < pixels / this.#scale / 2 - 1,
    );
  }

  #aim() {
    if (!this.#scene) return;
    const { focus, subject, finger } = this.#scene;
    const scale = Math.max(this.#fitting(focus), subject ? finger : 0);
    const [x, y] = this.#size().map((pixels, axis) => {
      const middle = focus[axis] + focus[axis + 2] / 2;
      const slack = Math.max(0, focus[axis + 2] - pixels / scale) / 2;
      return Math.max(middle - slack, Math.min(middle + slack, subject?.[axis] ?? middle));
    });
    this.#look([x, y], scale);
  }

  /** @param {Point} centre @param {number} scale */
  #look([x, y], scale) {
    const [left, top, width, height] = this.#bounds;
    this.#centre = [
      Math.max(left, Math.min(left + width, x)),
      Math.max(top, Math.min(top + height, y)),
    ];
    this.#scale = scale;
    this.#apply();
  }

  #apply() {
    const [width, height] = this.#size().map((pixels) => pixels / this.#scale);
    const corner = [this.#centre[0] - width / 2, this.#centre[1] - height / 2];
    this.#element.setAttribute("viewBox", [...corner, width, height].join(" "));
  }
}
