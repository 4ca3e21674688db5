import { go } from "../../address.js";
import { every, h, part } from "../../draw/dom.js";
import { onDispose, signal, watch } from "../../draw/signal.js";
import { describe } from "../../games/registry.js";
import { joinRoom, leaveRoom } from "../../room-actions.js";
import { ask } from "../../socket.js";
import { enter, isHost, memberIn, roleIn } from "../../state.js";
import { isolated, outcomeText, textOf } from "../../text.js";
import { button, checkFields } from "../../ui/controls.js";
import { actions, card, fields, page, stack } from "../../ui/layout.js";
import { nameField, nameOf } from "../../ui/name.js";
import { seriesName } from "../result/series-table.js";
import { pauseSwitch } from "../room/host-tools.js";
import { isWatchCode } from "../room/watch-code.js";
import { startsIn } from "../round/countdown.js";
import { puzzleFields, roomSettings, settingsCard } from "../settings/puzzle.js";
import { raceFields, rulesSummary } from "../settings/rules.js";
import { partyPreset, seriesFields } from "../settings/series.js";
import { playFields, shuffleButton } from "../settings/teams.js";
import { accessCard, followKeys, waitingList } from "./access.js";
import { inviteCard } from "./invite.js";
import { botButtons, memberLists } from "./members.js";

const t = textOf("party", "round");

/** How long someone waits alone for a quick race before bots are offered. */
const OFFER_BOTS_MS = 10_000;
const SEARCH_EVERY_MS = 4000;

/** Starts the round, unless a field of the settings is invalid, which then gets the focus. */
const startRound = () => checkFields(document.getElementById("settings")) && ask({ type: "start" });

/** @param {wire.Room} room */
const isAloneAmongStrangers = ({ quick, members }) =>
  quick && members.filter(({ role, away }) => role === "player" && !away).length < 2;

/** @param {wire.Room} room */
const ghostLine = ({ ghost }) =>
  ghost && t("settings.ghost", { name: isolated(nameOf({ name: ghost.name })), outcome: outcomeText(ghost) });

/** The host's Start button or a guest's Ready button, and a line on what the next round waits for. @param {wire.Room} room @returns {Child} */
export function nextRound(room) {
  const host = room.members.find((member) => member.player === room.host);
  const midSeries = Boolean(room.scores && !room.scores.over);
  const timer = room.nextAt > 0 && startsIn({ instant: room.nextAt });
  const say = (/** @type {string} */ text) => timer || h("p", { class: "aside" }, text);
  if (room.quick && room.phase === "lobby") return [false, say(t("quick.searching"))];
  if (isHost(room) && !room.quick) {
    const guests = room.members.filter((member) => member.role === "player" && member !== host);
    const counts = { ready: guests.filter((member) => member.ready).length, count: guests.length };
    const start = room.phase === "ended" ? (midSeries ? "room.nextRound" : "room.rematch") : "room.start";
    return [
      button(t(start), startRound, { kind: "primary" }),
      say(counts.count > 0 ? t("room.readyCount", counts) : t("room.alone")),
      pauseSwitch(room),
    ];
  }
  const ready = memberIn(room)?.ready ?? false;
  const alone = isAloneAmongStrangers(room);
  if (alone && ready) return [false, say(t("quick.searching"))];
  const readiness = button(
    t(ready ? "room.unready" : alone ? "quick.again" : "room.ready"),
    () => ask({ type: "ready", ready: !ready }),
    {
      kind: ready ? "" : "primary",
    },
  );
  return [
    roleIn(room) === "player" && !(midSeries && timer) && readiness,
    room.paused && midSeries && h("p", { class: "aside" }, t("series.paused")),
    say(host && !room.quick ? t("room.waitingFor", { name: isolated(host.name) }) : t("room.waitingForPlayers")),
  ];
}

async function raceBots() {
  for (const strength of ["easy", "medium"]) await ask({ type: "addBot", strength });
}

/** Asks for a quick race again. The server answers with this room, unless someone is waiting in another. @param {wire.Room} room */
async function searchAgain({ code, settings }) {
  const found = await enter({ type: "quick", game: settings.game ?? "" }).catch(() => undefined);
  if (found && found.code !== code) go(`r/${found.code}`, "replaceState");
}

/** Follows whether a quick race has had no rival for a while, and meanwhile looks for one. @param {() => wire.Room} room */
function followLoneliness(room) {
  const lonely = signal(false);
  const isAlone = () => isAloneAmongStrangers(room());
  watch(
    () => isAlone() && roleIn(room()) === "player" && (room().phase === "lobby" || Boolean(memberIn(room())?.ready)),
    (searching) => searching && every(SEARCH_EVERY_MS, () => searchAgain(room())),
  );
  watch(isAlone, (alone) => {
    lonely.set(false);
    const timer = alone ? setTimeout(() => lonely.set(true), OFFER_BOTS_MS) : 0;
    onDispose(() => clearTimeout(timer));
  });
  return lonely.get;
}

/**
 * The room between rounds: who is here, how to invite more, and the settings.
 * After a round it stands below the results, which have the start button and the chat.
 *
 * @type {Part<{ room: wire.Room, chat: Child }>}
 */
export const lobby = part((props) => {
  const settings = roomSettings(() => props().room);
  const isLonely = followLoneliness(() => props().room);
  const keys = followKeys(() => props().room);
  return () => {
    const { room, chat } = props();
    const { code, quick } = room;
    const [first, host, { set }] = [room.phase === "lobby", settings.editable(), settings];
    const plan = [describe(room.next), room.settings.series && seriesName(room.settings.series)];
    // A guest has come to play, and has the invitation already.
    const inviting = isHost(room) && !quick;
    const invite =
      !isWatchCode(code) && inviteCard({ code, heading: first && inviting ? "h1" : "h2", screenKey: keys()?.screen });
    const coming = first && [
      h("p", { class: "plan" }, plan.filter(Boolean).join(" · ")),
      room.ghost && h("p", { class: "plan" }, ghostLine(room)),
      h("div", { class: "next" }, nextRound(room)),
    ];
    const people = card(
      {},
      first && !inviting && h("h1", {}, t(quick ? "home.quick" : "lobby.guest")),
      coming,
      waitingList(room),
      h("div", {}, memberLists(room, host && [botButtons(), room.settings.play === "teams" && shuffleButton()])),
      isLonely() && roleIn(room) === "player" && button(t("quick.bots"), raceBots, { kind: "primary", icon: "bot" }),
      host &&
        fields(
          button(t("settings.party"), () => set(partyPreset()), { icon: "cup" }),
          h("p", { class: "aside" }, t("settings.party.why")),
        ),
    );
    const other = roleIn(room) === "player" ? "spectator" : "player";
    const you = card(
      {},
      !room.classroom && nameField(),
      actions(
        !isWatchCode(code) && button(t(`lobby.become.${other}`), () => joinRoom(code, other)),
        button(t("room.leave"), leaveRoom, { icon: "exit" }),
      ),
    );
    const rules = host
      ? [playFields, seriesFields, raceFields].map((group) => fields(group(settings.current(), set, room)))
      : rulesSummary(room.settings);
    return page(
      "columns lobby",
      stack(inviting ? [invite, people] : [people, invite], chat, you),
      stack(settingsCard(puzzleFields(room, settings), rules), host && accessCard({ room, keys: keys() })),
    );
  };
});
