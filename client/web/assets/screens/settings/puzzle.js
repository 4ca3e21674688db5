// The next round's settings: fields for the host, and sentences for the others.

import { h } from "../../draw/dom.js";
import { onDispose, signal } from "../../draw/signal.js";
import { describe, games, savedOptions } from "../../games/registry.js";
import { savedRoomSettings } from "../../room-actions.js";
import { ask } from "../../socket.js";
import { may } from "../../state.js";
import { textOf } from "../../text.js";
import { button, gameChoice } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { helpButton } from "../../ui/help.js";
import { fields } from "../../ui/layout.js";
import { showError } from "../../ui/toast.js";

const t = textOf("round");

/** How long an accepted choice is shown in place of the server's snapshot, which follows on a tick. */
const SNAPSHOT_MS = 1000;

/** Whether new settings would wipe the table of a series that is under way. @param {wire.Room} room @param {wire.Settings} next */
function endsSeries({ scores, settings }, next) {
  const terms = (/** @type {wire.Settings} */ { series, play = "race", teams }) =>
    [series?.wins || 0, series?.rounds || 0, play, play === "teams" && teams].join();
  return Boolean(scores && !scores.over && scores.played > 0) && terms(settings) !== terms(next);
}

/** @typedef {ReturnType<typeof roomSettings>} RoomSettings */

/**
 * A room's settings, with the host's latest choice laid over them until the server has it.
 *
 * @param {() => wire.Room} room
 */
export function roomSettings(room) {
  const draft = signal(/** @type {wire.Settings | undefined} */ (undefined));
  let timer = 0;
  onDispose(() => clearTimeout(timer));
  const editable = () => may(room(), "configure");

  /** @returns {wire.Settings} */
  function current() {
    if (!editable()) return room().settings;
    const { challenge, ghost } = savedRoomSettings.get();
    return draft.get() ?? { ...room().settings, ...(room().challenged && { challenge, ghost }) };
  }

  /** Reports whether the change has been made. @param {wire.Settings} change */
  async function set(change) {
    const settings = { ...current(), ...change };
    if (
      endsSeries(room(), settings) &&
      !(await confirmed(t("series.reset.sure"), t("series.reset"), { no: t("confirm.cancel") }))
    )
      return false;
    draft.set(settings);
    clearTimeout(timer);
    const refused = await ask({ type: "configure", settings }).then(
      () => false,
      (error) => showError(error) ?? true,
    );
    if (draft.get() === settings) timer = setTimeout(() => draft.set(undefined), refused ? 0 : SNAPSHOT_MS);
    return !refused;
  }

  const isChallenge = () => Boolean(editable() && draft.get() ? draft.get()?.challenge : room().challenged);
  return { editable, current, set, isChallenge };
}

/** A game for a race, with the options that this browser last chose for it. @param {Game} game */
export const racePick = (game) => ({ game: game.name, puzzle: game.forRace(savedOptions(game).get()) });

/** The game that a series alternates with at first: the next in the list. @param {string} name */
export function otherPick(name) {
  const all = Object.values(games);
  return racePick(all[(all.findIndex((game) => game.name === name) + 1) % all.length]);
}

/**
 * The game and its options.
 *
 * @param {wire.Room} room
 * @param {RoomSettings} settings
 */
export function puzzleFields(room, { editable, current, set, isChallenge }) {
  const [settings, host, challenge] = [current(), editable(), isChallenge()];
  const game = games[settings.game ?? ""];

  /** @param {string} name */
  function chooseGame(name) {
    const [{ series }, options] = [current(), savedOptions(games[name]).get()];
    set({
      game: name,
      puzzle: room.solo ? options : games[name].forRace(options),
      series: series?.alternate?.game === name ? { ...series, alternate: otherPick(name) } : series,
    });
  }

  /** @param {unknown} puzzle */
  function change(puzzle) {
    if (room.solo && !challenge) savedOptions(game).set(puzzle);
    set({ puzzle });
  }

  return [
    fields(
      host && !challenge ? gameChoice(settings.game, chooseGame) : h("p", { class: "puzzle-name" }, describe(settings)),
      !host && helpButton(game, "link"),
      challenge && h("p", { class: "aside" }, t("settings.challenge")),
      challenge && host && button(t("settings.fresh"), () => set({ challenge: "", ghost: undefined })),
    ),
    host && game.fields.get()?.optionFields({ key: game.name, options: settings.puzzle, change, challenge }),
  ];
}
