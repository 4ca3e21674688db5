// What moves to make an event felt. Each is a transform or an opacity, which costs the main thread nothing
// once it has begun, and none takes a click. With reduced motion nothing happens.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export const prefersStillness = () => reduced.matches;

/**
 * @param {Element | null | undefined} el
 * @param {PropertyIndexedKeyframes} keyframes
 * @param {number} duration
 */
const animate = (el, keyframes, duration) =>
  reduced.matches ? undefined : el?.animate(keyframes, { duration, easing: "ease-out" });

/** @param {Element | null} el */
export const shake = (el) => animate(el, { transform: [0, -7, 6, -4, 2, 0].map((x) => `translateX(${x}px)`) }, 400);

/** @param {Element | null} el */
export const pulse = (el) => animate(el, { transform: ["none", "scale(1.07)", "none", "scale(1.04)", "none"] }, 700);

/** A ring that spreads to its full size and fades. @param {Element} ring */
export const spread = (ring) => animate(ring, { transform: ["scale(0.1)", "none"], opacity: [1, 0.8, 0] }, 380);

const CONFETTI = 28;

/** Pennants fly up over the page, and fall. */
export function confetti() {
  if (reduced.matches) return;
  const burst = document.body.appendChild(Object.assign(document.createElement("div"), { className: "confetti" }));
  for (let i = 0; i < CONFETTI; i++) {
    const piece = burst.appendChild(document.createElement("i"));
    piece.style.setProperty("--seat", String(i));
    const [across, up, turns] = [96 * Math.random() - 48, 12 + 22 * Math.random(), 4 * Math.random() - 2];
    const at = (/** @type {number} */ share, /** @type {number} */ y) =>
      `translate(${across * share}vmin, ${y}vh) rotate(${turns * share}turn)`;
    piece.animate(
      { transform: [at(0, 0), at(0.7, -up), at(1, 30)], opacity: [1, 1, 0], easing: ["ease-out", "ease-in"] },
      1100 + 400 * Math.random(),
    );
  }
  setTimeout(() => burst.remove(), 1500);
}
