// Makes what happens in a round heard and felt.

import { serverNow } from "../../clock.js";
import { watch } from "../../draw/signal.js";
import { announce, playCue } from "../../feedback.js";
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
  if (was?.status === "playing" && is?.status === "finished") playCue("finish");
  // An outage also moves `frozenUntil` on, so a new freeze is one that comes with a new move.
  const frozen = was?.status === "playing" && is?.n > was.n && is.frozenUntil > Math.max(was.frozenUntil, serverNow());
  if (frozen || (is?.lives ?? 0) < (was?.lives ?? 0) || (was?.status === "playing" && is?.status === "out")) {
    playCue("mistake");
    const seconds = Math.round((is.frozenUntil - serverNow()) / 1000);
    if (frozen && is.status === "playing") announce(t("arena.frozen", { seconds }));
  }
  now.racers.forEach((racer, i) => {
    if (racer.player === connection.player || racer.status === before.racers[i]?.status) return;
    announce(`${nameOf(racer)}: ${outcomeText(racer, true)}`);
  });
}

/** Call this in the setup of a part that shows a round. @param {() => wire.Room} room */
export function announceRound(room) {
  let before = room();
  if (isRacing(before) && !before.solo && before.boards[connection.player].n === 0) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // it would cover the board
    playCue("go");
    announce(t("room.go"));
  }
  watch(room, (now) => {
    if (now.round === before.round) cueChanges(before, now);
    before = now;
  });
}
