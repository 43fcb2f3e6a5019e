// The second half of a double tap would land on whatever the first half put there.

const SOON = 400; // Milliseconds.
const NEAR = 32; // Pixels.

/** @type {MouseEvent | null} */
let latest = null;
/** @type {MouseEvent | null} */
let spent = null;

/** Say that the tap being handled changes what is under the finger. */
export function spendTap() {
  spent = latest;
}

/** @param {MouseEvent} event */
function repeatsSpentTap(event) {
  if (!spent || !event.detail || event.timeStamp - spent.timeStamp > SOON) return false;
  return Math.hypot(event.clientX - spent.clientX, event.clientY - spent.clientY) < NEAR;
}

export function guardTaps() {
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (repeatsSpentTap(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      latest = event;
      spent = null;
    }
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  };
  document.addEventListener("click", onClick, true);
  document.addEventListener("keydown", onKey, true);
}
