import { changed } from "../changes.js";
import { h, redraw } from "../dom.js";
import { describe, games, redrawFields, savedOptions } from "../games/games.js";
import { ask } from "../socket.js";
import { isHost, savedChallenge } from "../state.js";
import { t, tOr } from "../text.js";
import { button, choice, toggle } from "../ui/controls.js";
import { helpButton } from "../ui/help.js";
import { complain } from "../ui/toast.js";
import { seriesName } from "./scores.js";
import { otherPick, PARTY, seriesFields } from "./series.js";

const MINUTE = 60_000;

/** @param {wire.Settings} settings */
function explanations({ onMine, watch, delayMs = 0 }) {
  return {
    onMine: tOr(`settings.onMine.${onMine}.why`, ""),
    watch: tOr(`settings.watch.${watch}.why`, "", { seconds: delayMs / 1000 }),
  };
}

/**
 * @param {wire.Settings} settings
 * @param {(change: wire.Settings) => void} set
 */
function raceFields(settings, set) {
  const why = explanations(settings);
  const costs = /** @type {const} */ (["out", "penalty"]);
  const ways = /** @type {const} */ (["live", "delayed", "progress"]);
  return [
    choice(
      t("settings.onMine"),
      costs.map((cost) => [cost, t(`settings.onMine.${cost}`)]),
      settings.onMine,
      (onMine) => set({ onMine }),
    ),
    h("p", { class: "aside" }, why.onMine),
    choice(
      t("settings.watch"),
      ways.map((way) => [way, t(`settings.watch.${way}`)]),
      settings.watch,
      (watch) => set({ watch }),
    ),
    h("p", { class: "aside" }, why.watch),
    choice(
      t("settings.timeLimit"),
      [2, 5, 15, 30].map((minutes) => [minutes * MINUTE, t("time.minutes", { minutes })]),
      settings.timeLimitMs,
      (timeLimitMs) => set({ timeLimitMs }),
    ),
    [settings, settings.series?.alternate].some((pick) => games[pick?.game ?? ""]?.hasHints) &&
      toggle(t("settings.hints"), Boolean(settings.hints), (hints) => set({ hints })),
  ];
}

/** @param {wire.Settings} settings what a guest reads in place of the fields */
function summary(settings) {
  const why = explanations(settings);
  const game = games[settings.game ?? ""];
  const { series } = settings;
  const lines = [
    t(`${game.name}.pitch`),
    series && seriesName(series),
    series?.alternate && t("series.then", { puzzle: describe(series.alternate) }),
    why.onMine,
    why.watch,
    t("settings.timeLimit.is", { minutes: (settings.timeLimitMs ?? 0) / MINUTE }),
    game.hasHints && t(settings.hints ? "settings.hints.on" : "settings.hints.off"),
  ];
  return h(
    "ul",
    { class: "summary" },
    lines.map((line) => line && h("li", {}, line)),
  );
}

/**
 * The next round's settings: fields for the host, and sentences for the others.
 *
 * @param {() => wire.Room} room
 * @returns {Part & { party(): HTMLElement[] }} `party` is the preset's button, to go beside Start
 */
export function settingsCard(room) {
  const [head, puzzle, race] = [h("div", { class: "fields" }), h("div"), h("div", { class: "fields" })];
  const [series, second] = [h("div", { class: "fields" }), h("div")];
  /** The host's latest choice, shown until the server's snapshot agrees or could have. */
  let draft = /** @type {wire.Settings | undefined} */ (undefined);
  let draftTimer = 0;
  const current = () => draft ?? { ...room().settings, ...(room().challenged && savedChallenge.get()) };

  /** @param {wire.Settings} change */
  async function set(change) {
    const settings = { ...current(), ...change };
    draft = settings;
    clearTimeout(draftTimer);
    changed();
    const refused = await ask({ type: "configure", settings }).then(
      () => false,
      (error) => complain(error) ?? true,
    );
    if (draft !== settings) return;
    draftTimer = setTimeout(
      () => {
        draft = undefined;
        changed();
      },
      refused ? 0 : 1000,
    );
  }

  /** @param {Game} game */
  const firstOptions = (game) => (room().solo ? savedOptions(game).get() : game.forRace(savedOptions(game).get()));

  /** @param {wire.Settings} settings */
  function gameChoice(settings) {
    return choice(
      t("settings.game"),
      Object.values(games).map(({ name }) => [name, t(`${name}.name`)]),
      settings.game,
      (game) => {
        const { series } = current();
        set({
          game,
          puzzle: firstOptions(games[game]),
          series: series?.alternate ? { ...series, alternate: otherPick(game) } : series,
        });
      },
    );
  }

  return {
    el: h(
      "section",
      { class: "card", id: "settings" },
      h("h2", {}, t("settings.title")),
      head,
      puzzle,
      series,
      second,
      race,
    ),
    party: () => [
      button(t("settings.party"), () => set(PARTY), { icon: "cup" }),
      h("p", { class: "aside" }, t("settings.party.why")),
    ],
    update() {
      const host = isHost(room()) && !room().quick;
      const settings = host ? current() : room().settings;
      const challenged = draft ? Boolean(draft.challenge) : Boolean(room().challenged);
      const game = games[settings.game ?? ""];
      const choosing = host && !challenged;
      redraw(head, [host, challenged, choosing ? game.name : describe(settings)], () => [
        choosing ? gameChoice(settings) : h("p", { class: "puzzle-name" }, describe(settings)),
        !host && helpButton(game, "link"),
        challenged && h("p", { class: "aside" }, t("settings.challenge")),
        challenged && host && button(t("settings.fresh"), () => set({ challenge: "", ghost: undefined })),
      ]);
      /** @param {unknown} options */
      function setPuzzle(options) {
        if (room().solo && !challenged) savedOptions(game).set(options);
        set({ puzzle: options });
      }
      if (host) redrawFields(puzzle, game, settings.puzzle, setPuzzle, challenged);
      else redraw(puzzle, "nothing", () => []);
      const planning = host && !room().solo;
      redraw(series, [planning, game.name, settings.series], () => (planning ? seriesFields(settings, set) : []));
      const pick = planning && settings.series?.alternate;
      /** @param {unknown} puzzle */
      const setSecond = (puzzle) =>
        pick && set({ series: { ...current().series, alternate: { game: pick.game, puzzle } } });
      if (pick) redrawFields(second, games[pick.game], pick.puzzle, setSecond, false);
      else redraw(second, "nothing", () => []);
      const { onMine, watch, delayMs, hints, timeLimitMs } = settings;
      redraw(race, [host, game.name, onMine, watch, delayMs, hints, timeLimitMs, settings.series], () => {
        if (room().solo) return [];
        return host ? raceFields(settings, set) : [summary(settings)];
      });
    },
  };
}
