// The Watch tab. It opens on the best game that is on, and with none on a replay.

import "../../style/party.css";
import "../../style/story.css";
import { go, linkTo } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { categoryName } from "../../games/registry.js";
import { preloadGame } from "../../preload.js";
import { state } from "../../state.js";
import { isolated, textOf } from "../../text.js";
import { toggle } from "../../ui/controls.js";
import { icon } from "../../ui/icon.js";
import { card, page, stack, titleBar } from "../../ui/layout.js";
import { keepAwake } from "../../wake-lock.js";
import { racePodium } from "../result/podium.js";
import { bySide } from "../room/teams.js";
import { countdown, startsIn } from "../round/countdown.js";
import { cheerButtons } from "../story/cheers.js";
import { followRecap, followVerdict } from "../story/recap.js";
import { sceneOf } from "../story/sideline.js";
import { stage } from "../story/stage.js";
import { story } from "../story/story.js";
import { roundsBehind } from "./behind.js";
import { openRooms, otherGames } from "./lists.js";
import { followProgramme } from "./programme.js";
import { highlightReels, playReels } from "./reels.js";

const t = textOf("story");

/** @param {Child} words @param {Child} picture */
const showing = (words, picture) => h("div", { class: "showing" }, words, picture);

/** @param {string} text */
const waiting = (text) => showing(undefined, h("p", { role: "status" }, text));

/** Returns the props by which a name on the track pins a board, and unpins it. */
function pinning() {
  const pinned = signal("");
  const pin = (/** @type {string} */ player) => pinned.set(pinned.get() === player ? "" : player);
  /** @param {wire.Room} room */
  return (room) => ({ pinned: pinned.get(), pin: Object.keys(room.boards).length > 2 ? pin : undefined });
}

/** Its key must be the room and the round. @type {Part<{ room: wire.Room, cheer(reaction: string): void }>} */
const liveRound = part((props) => {
  const [recap, pins] = [followRecap(() => props().room), pinning()];
  const scene = () => sceneOf(bySide(props().room));
  return () => {
    const [room, { room: replayed, words }] = [bySide(props().room), recap()];
    return showing(
      stack(
        room.ended && racePodium(room),
        story({ scene, note: words, trackless: Boolean(replayed), ...pins(room) }),
        room.nextAt > 0 && startsIn({ instant: room.nextAt }),
      ),
      stack(
        replayed && h("p", {}, h("span", { class: "badge" }, t("watch.moment"))),
        stage({ key: String(Boolean(replayed)), room: replayed ?? room, pinned: pins(room).pinned }),
        cheerButtons(room, props().cheer),
      ),
    );
  };
});

/** Its key must be the reel. @type {Part<{ reels: ReturnType<typeof playReels> }>} */
const recordedRound = part((props) => {
  const [{ reels }, pins] = [props(), pinning()];
  const [replay, first] = [reels.get()?.replay, /** @type {Scene} */ (reels.scene())];
  const [verdict, scene] = [followVerdict(() => replay), () => reels.scene() ?? first];
  return () => {
    const { room } = scene();
    return showing(
      stack(room.ended && racePodium(room), story({ scene, note: room.ended && verdict().words, ...pins(room) })),
      stage({ room, pinned: pins(room).pinned }),
    );
  };
});

/** @type {Part<Route>} */
export const screen = part((props) => {
  const [code, query] = [props().id, new URLSearchParams(props().search)];
  // A player has one seat in a room, so two sockets would take it from each other.
  watch(
    () => code && code === state.room?.code,
    (isOwn) => isOwn && queueMicrotask(() => go(`r/${code}`, "replaceState")),
  );
  const [event, behind] = [query.get("event") ?? "", signal(query.has("behind"))];
  const programme = followProgramme({ code: code === state.room?.code ? "" : code, event });
  const { now, cheer } = programme.line;
  /** @type {Set<string | undefined>} */
  const seen = new Set();
  watch(
    () => now.room?.ended?.result,
    (result) => seen.add(result),
  );
  const highlights = playReels(
    () => !programme.on() && !behind.get() && Boolean(programme.list.value || programme.list.error),
    highlightReels(seen),
  );
  const earlier = playReels(
    behind.get,
    roundsBehind(() => (behind.get() ? now.room : undefined)),
  );
  keepAwake();
  watch(
    () => JSON.stringify(now.room?.next),
    () => now.room && preloadGame(now.room.next).catch(() => {}),
  );

  /** @param {wire.Room} room */
  function live(room) {
    if (room.phase === "lobby") return waiting(t("watch.gathering"));
    const key = `${room.code} ${room.round}`;
    return room.phase === "countdown" ? countdown({ key, room }) : liveRound({ key, room, cheer });
  }

  return () => {
    const [{ room }, reels] = [now, behind.get() ? earlier : highlights];
    const [reel, onAir] = [reels.get(), behind.get() ? undefined : room];
    const shown = onAir ?? reel?.outcome;
    const title = [(onAir ?? reel?.before)?.match?.title, shown?.category && categoryName(shown)].filter(Boolean);
    const mark = onAir ? (onAir.ended && !onAir.nextAt ? "ended" : "live") : (reel?.kind ?? (behind.get() && "behind"));
    const others = programme
      .games()
      .filter(
        ({ watch, racers }) =>
          watch !== programme.on()?.watch && !room?.members.some(({ player }) => player === racers[0]?.player),
      );
    const goesOn = event || room?.scores?.over === false || Boolean(room?.match && room.event) || behind.get();
    const playing = programme.list.value?.playing ?? 0;
    return page(
      "watch",
      card(
        { kind: "programme" },
        titleBar(
          h("h1", {}, title.map((text) => isolated(String(text))).join(" · ") || t("tab.watch")),
          onAir &&
            h(
              "span",
              { class: "eyes", title: t("room.spectators", { count: onAir.spectators }) },
              icon("eye"),
              String(onAir.spectators),
            ),
          mark && h("span", { class: `badge ${mark}` }, t(`watch.mark.${mark}`)),
        ),
        onAir
          ? live(onAir)
          : reel
            ? recordedRound({ key: reel.began, reels })
            : waiting(behind.get() ? t("watch.behind.wait") : ""),
        goesOn && toggle(t("watch.behind"), behind.get(), behind.set),
        h(
          "p",
          { class: "links" },
          playing > 0 && h("span", {}, t("watch.playing", { count: playing })),
          event && h("a", linkTo(`events/${event}`), t("watch.toEvent")),
          !onAir &&
            reel?.replay.result.result &&
            h("a", linkTo(`results/${reel.replay.result.result}`), t("watch.toReplay")),
        ),
      ),
      h("div", { class: "columns" }, otherGames(others, programme.choose), openRooms({})),
    );
  };
});
