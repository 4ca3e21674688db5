// A race in a few lines and one track: who leads, by how much, what is at stake, and what has just happened.
// A spectator's page, the Watch tab, the big screen and the overlay all show this.

import "../../style/story.css";
import { each, every, h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { announce } from "../../feedback.js";
import { isolated, outcomeText, percentText, textOf, timeText } from "../../text.js";
import { nameOf, seatLetter } from "../../ui/name.js";
import { caller } from "./calls.js";
import { gapKeeper, LEAST_GAP_MS } from "./gaps.js";
import { followStakes } from "./stakes.js";

const t = textOf("story");

/** The story is drawn at this pace and not with each move, so that it can be read, and costs the same in any crowd. */
const SCENE_MS = 500;
/** A call stays for so long, and a screen reader is given one no more often. */
const [CALL_MS, SPOKEN_EVERY_MS] = [6000, 4000];
/** The track has this many rows. In a larger field, they are the leaders', and the rest are dots in one more. */
const ROWS = 4;

/** @typedef {import("./gaps.js").Placed} Placed */

/** @param {Placed[]} placed @param {number} finishMs @param {number} at */
function headline([first, second], finishMs, at) {
  const name = isolated(nameOf(first));
  const pace = finishMs > 0 && t("story.pace", { now: timeText(at, 0), time: timeText(finishMs, 0) });
  if (first.status === "finished")
    return [t(second ? "story.won" : "story.solved", { name, time: timeText(first.timeMs ?? 0) })];
  if (first.status !== "playing")
    return [
      second && second.progress < first.progress
        ? t("story.furthest", { name, share: percentText(first.progress) })
        : `${name}: ${outcomeText(first)}`,
    ];
  if (!second) return [`${name}: ${percentText(first.progress)}`, pace];
  if (second.status !== "playing") return [t("story.alone", { name }), pace];
  const values = { name, rival: isolated(nameOf(second)), time: timeText(second.gapMs, 1) };
  return [t(second.gapMs < LEAST_GAP_MS ? "story.level" : "story.leads", values), pace];
}

/** @param {Placed} racer @param {number} place */
function standing(racer, place) {
  if (racer.status === "out") return t("status.out");
  if (racer.status !== "playing" && (racer.status !== "finished" || place === 0))
    return outcomeText({ ...racer, status: racer.status === "finished" ? "finished" : "timeout" }, true);
  const isPhotoFinish = racer.status === "finished" && racer.gapMs < 1000;
  return place === 0 ? percentText(racer.progress) : `+${timeText(racer.gapMs, isPhotoFinish ? 2 : 1)}`;
}

/** @param {Placed[]} placed @param {((player: string) => void) | undefined} pin @param {string | undefined} pinned */
function course(placed, pin, pinned) {
  const rows = placed.length > 2 * ROWS ? ROWS : placed.length;
  /** @param {Placed} racer @param {number} place */
  function row(racer, place) {
    const { player, seat = 0, progress, status, team } = racer;
    const pins = pin && { type: "button", "aria-pressed": String(pinned === player), onclick: () => pin(player) };
    return h(
      "li",
      { "--seat": seat, "--at": progress, "data-status": status },
      h(pin ? "button" : "span", { class: "runner", ...pins }, h("bdi", { translate: "no" }, nameOf(racer))),
      h(
        "span",
        { class: "way", "aria-hidden": "true" },
        h("i", {}, h("b", { class: "pennant" }, team ? String(team) : seatLetter(seat))),
      ),
      h("span", { class: "standing-now" }, standing(racer, place)),
    );
  }
  const rest = placed.slice(rows);
  const dot = (/** @type {Placed} */ { seat = 0, progress }) =>
    h("i", { "--seat": seat, "--at": Math.round(progress * 100) / 100 });
  return h(
    "ol",
    { class: "course", "aria-label": t("story.track") },
    each(placed.slice(0, rows), "player", row),
    rest.length > 0 &&
      h(
        "li",
        { class: "pack" },
        h("span", { class: "runner" }, t("story.more", { count: rest.length })),
        h(
          "span",
          { class: "way", "aria-hidden": "true" },
          each(
            [...rest].sort((a, b) => (a.seat ?? 0) - (b.seat ?? 0)),
            "player",
            dot,
          ),
        ),
      ),
  );
}

/**
 * Its key must be the round.
 *
 * @typedef {object} StoryProps
 * @property {() => Scene} scene
 * @property {string} [note] takes the place of the calls, once the round is over
 * @property {boolean} [trackless] where lanes show the same
 * @property {(player: string) => void} [pin] makes each name a button
 * @property {string} [pinned]
 */

/** @type {Part<StoryProps>} */
export const story = part((props) => {
  const [gapsIn, callOf] = [gapKeeper(), caller()];
  const now = signal({ ...props().scene(), placed: /** @type {Placed[]} */ ([]), finishMs: 0, call: "" });
  let [call, calledAt, spokenAt, unspoken] = ["", 0, -Infinity, ""];
  function look() {
    const scene = props().scene();
    const [gaps, time] = [gapsIn(scene), performance.now()];
    const fresh = callOf(scene.room, gaps.placed);
    if (fresh) [call, unspoken, calledAt] = [fresh, fresh, time];
    if (unspoken && time - spokenAt >= SPOKEN_EVERY_MS) {
      announce(unspoken);
      [unspoken, spokenAt] = ["", time];
    }
    now.set({ ...scene, ...gaps, call: time - calledAt < CALL_MS ? call : "" });
  }
  look();
  every(SCENE_MS, look);
  const stakes = followStakes(() => now.get().room);
  return () => {
    const [{ placed, finishMs, call, at }, { note, trackless, pin, pinned }] = [now.get(), props()];
    if (placed.length === 0) return undefined;
    const [lead, pace] = headline(placed, finishMs, at);
    return h(
      "section",
      { class: "story" },
      h("p", { class: "headline" }, h("strong", {}, lead), " ", pace && h("span", {}, pace)),
      h("p", { class: "stakes" }, stakes()),
      !trackless && course(placed, pin, pinned),
      h("p", { class: "called" }, note || call),
    );
  };
});
