// What the player hears and feels, and what a screen reader is told.

import { h } from "./dom.js";
import { saved } from "./saved.js";

export const savedSound = saved("sound", true);
export const savedVibration = saved("vibration", true);

/** Notes in hertz, and a vibration pattern in milliseconds. */
const CUES = {
  count: { notes: [440], buzz: [] },
  go: { notes: [880, 880], buzz: [60] },
  mark: { notes: [], buzz: [15] },
  mine: { notes: [196, 147, 98], buzz: [80, 40, 160] },
  finish: { notes: [523, 659, 784, 1047], buzz: [40, 40, 40] },
};
const NOTE_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof CUES} name */
export function cue(name) {
  // Browsers allow neither before the first click.
  if (navigator.userActivation?.hasBeenActive === false) return;
  const { notes, buzz } = CUES[name];
  if (savedVibration.get() && buzz.length > 0) navigator.vibrate?.(buzz);
  if (!savedSound.get()) return;
  for (const [i, frequency] of notes.entries()) {
    audio ??= new AudioContext();
    const at = audio.currentTime + i * NOTE_SECONDS;
    const [tone, level] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    level.gain.setValueAtTime(0.12, at).exponentialRampToValueAtTime(0.001, at + 2 * NOTE_SECONDS);
    tone.connect(level).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 2 * NOTE_SECONDS);
  }
}

export const announcements = h("div", { class: "unseen", "aria-live": "polite", id: "announcements" });

/** A new element each time, so that the same words twice are read twice. @param {string} text */
export function announce(text) {
  announcements.replaceChildren(h("p", {}, text));
}
