// What the player hears and feels, and what a screen reader is told.

import { savedValue } from "./browser-storage.js";
import { h } from "./draw/dom.js";
import { signal } from "./draw/signal.js";

export const savedSound = savedValue("sound", true);
export const savedVibration = savedValue("vibration", true);

/** A desktop browser has the function, and nothing to shake. */
export const canVibrate = () => "vibrate" in navigator && navigator.maxTouchPoints > 0;

/** Notes in hertz, and a vibration pattern in milliseconds. */
const CUES = {
  count: { notes: [440], buzz: [] },
  go: { notes: [880, 880], buzz: [60] },
  mark: { notes: [], buzz: [15] },
  mistake: { notes: [196, 147, 98], buzz: [80, 40, 160] },
  lead: { notes: [659, 880], buzz: [25] },
  overtaken: { notes: [440, 330], buzz: [25] },
  finish: { notes: [523, 659, 784, 1047], buzz: [40, 40, 40] },
  best: { notes: [784, 1047, 1319, 1047, 1319, 1568], buzz: [] },
};
const NOTE_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/**
 * Safari plays sound only from a context that was started during a tap or a key press,
 * and stops it again for a call or a locked screen. "Go" comes with neither.
 */
function unlockSound() {
  if (!savedSound.get() || !window.AudioContext || audio?.state === "running") return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {}); // the next tap tries again
}

for (const type of ["click", "touchend", "keydown"]) addEventListener(type, unlockSound, true);

/** @param {keyof typeof CUES} name */
export function playCue(name) {
  // Browsers allow neither before the first click.
  if (navigator.userActivation?.hasBeenActive === false) return;
  const { notes, buzz } = CUES[name];
  if (savedVibration.get() && buzz.length > 0) navigator.vibrate?.(buzz);
  if (notes.length > 0) unlockSound();
  // A stopped context would keep the notes, and play them all at the next tap.
  if (!savedSound.get() || audio?.state !== "running") return;
  for (const [i, frequency] of notes.entries()) {
    const at = audio.currentTime + i * NOTE_SECONDS;
    const [tone, level] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    level.gain.setValueAtTime(0.12, at).exponentialRampToValueAtTime(0.001, at + 2 * NOTE_SECONDS);
    tone.connect(level).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 2 * NOTE_SECONDS);
  }
}

const announced = signal({ text: "", count: 0 });
let announcementCount = 0;

/** @param {string} text */
export function announce(text) {
  announced.set({ text, count: ++announcementCount });
}

/** A new element each time, so that the same words twice are read twice. */
export function announcements() {
  const { text, count } = announced.get();
  return h("div", { class: "unseen", "aria-live": "polite", id: "announcements" }, h("p", { key: count }, text));
}
