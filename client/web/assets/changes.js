/** @type {() => void} */
let draw = () => {};
let due = false;

/** @param {() => void} listener */
export function onChange(listener) {
  draw = listener;
}

/** Has the page redrawn, once, when the code that is running now has finished. */
export function changed() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}
