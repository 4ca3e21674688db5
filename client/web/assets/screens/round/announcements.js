// Makes what happens in a round heard and felt.

import { serverNow } from "../../clock.js";
import { watch } from "../../draw/signal.js";
import { announce, playCue } from "../../feedback.js";
import { closeSheets } from "../../history.js";
import { confetti, pulse, shake } from "../../motion.js";
import { connection } from "../../socket.js";
import { isRacing } from "../../state.js";
import { outcomeText, textOf } from "../../text.js";
import { nameOf } from "../../ui/name.js";

const t = textOf("round");

/**
 * @param {wire.Room} before
 * @param {wire.Room} now
 */
function cueChanges(before, now) {
  const [was, is] = [before.boards[connection.player], now.boards[connection.player]];
  if (was?.status === "playing" && is?.status === "finished") {
    playCue("finish");
    confetti();
  }
  // An outage also moves `frozenUntil` on, so a new freeze is one that comes with a new move.
  const frozen = was?.status === "playing" && is?.n > was.n && is.frozenUntil > Math.max(was.frozenUntil, serverNow());
  if (frozen || (is?.lives ?? 0) < (was?.lives ?? 0) || (was?.status === "playing" && is?.status === "out")) {
    playCue("mistake");
    shake(document.querySelector(".arena .board"));
    const seconds = Math.round((is.frozenUntil - serverNow()) / 1000);
    if (frozen && is.status === "playing") announce(t("arena.frozen", { seconds }));
  }
  if (!is) return; // the story calls the race for a spectator
  now.racers.forEach((racer, i) => {
    if (racer.player === connection.player || racer.status === before.racers[i]?.status) return;
    announce(`${nameOf(racer)}: ${outcomeText(racer, true)}`);
  });
}

/** Someone leads once they have done this much more than the one who led before. */
const CLEAR_LEAD = 0.04;
/** A lead that changes sooner than this after the last change is left unmarked until then. */
const LEAD_CUE_MS = 3000;

/** Returns a function that marks it when the lead changes hands. The first to lead has overtaken nobody. */
function leadFollower() {
  let [leader, changedAt] = ["", 0];
  /** @param {wire.Room} room */
  return ({ racers, phase }) => {
    if (phase !== "playing" || racers.length < 2 || serverNow() - changedAt < LEAD_CUE_MS) return;
    const first = racers.reduce((a, b) => (b.progress > a.progress ? b : a));
    const old = racers.find(({ player }) => player === leader);
    const beaten = old?.progress ?? Math.min(...racers.map(({ progress }) => progress));
    if (first.status !== "playing" || first.progress < beaten + CLEAR_LEAD) return;
    leader = first.player;
    if (!old) return;
    changedAt = serverNow();
    pulse(document.querySelector(`.lane[data-seat="${first.seat}"]`));
    if (![leader, old.player].includes(connection.player)) return;
    playCue(leader === connection.player ? "lead" : "overtaken");
    announce(t("arena.leads", { name: nameOf(first) }));
  };
}

/** Call this in the setup of a part that shows a round. @param {() => wire.Room} room */
export function announceRound(room) {
  let before = room();
  if (isRacing(before) && !before.solo && before.boards[connection.player].n === 0) {
    closeSheets(); // they would cover the board
    playCue("go");
    announce(t("room.go"));
  }
  const noteLead = leadFollower();
  watch(room, (now) => {
    if (now.round === before.round) cueChanges(before, now);
    if (now.racers !== before.racers) noteLead(now);
    before = now;
  });
}
