// One event's page, and its big screen.

import "../../style/events.css";
import "../../style/party.css";
import { go, linkTo, siteURL } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { watch } from "../../draw/signal.js";
import { games } from "../../games/registry.js";
import { textOf, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { download, spreadsheetQuery } from "../../ui/download.js";
import { card, page, pageLink, stack } from "../../ui/layout.js";
import { errorScreen } from "../../ui/pages.js";
import { pictureURL } from "../../ui/qr.js";
import { reportButton } from "../../ui/report.js";
import { copyField, sharedURL } from "../../ui/share.js";
import { showError } from "../../ui/toast.js";
import { followEvent } from "./follow.js";
import { formatOf } from "./formats.js";
import { factsOf, titleOf, triesIn, whenText } from "./labels.js";
import { notBegunCard } from "./not-begun.js";
import { actsCard, organiserCard } from "./organiser.js";
import { ownCard } from "./own-entry.js";
import { timeLeft } from "./race-ready.js";
import { standingsCard } from "./standings.js";

const t = textOf("events", "party");

/** @param {wire.Event} event */
const stateText = (event) =>
  event.state === "running" ? formatOf(event).stateText(event) : tOr(`event.state.${event.state}`, "");

/** @param {wire.Event} event @param {boolean} large */
const titleCard = (event, large) =>
  card(
    { title: h("bdi", {}, titleOf(event)), heading: "h1" },
    h("p", { class: "puzzle-name", role: "status" }, stateText(event)),
    event.state === "waiting" && Boolean(event.startsAt) && h("p", { class: "when" }, whenText(event)),
    event.nextAt > 0 && !event.paused && timeLeft({ label: "event.nextIn", until: event.nextAt }),
    !large &&
      event.state === "running" &&
      event.waitMs !== undefined &&
      !event.classroom &&
      pageLink(`watch?event=${event.id}`, "eye", t("event.watchBest")),
    event.about && h("p", { class: "about", dir: "auto" }, event.about),
    h("p", { class: "aside" }, factsOf(event)),
    event.group && h("a", linkTo(`g/${event.group}`), t(event.classroom ? "event.toClass" : "duel.toGroup")),
    event.state !== "over" &&
      !formatOf(event).kept &&
      h("p", { class: "aside" }, tOr(`event.format.${event.format}.why`, "")),
  );

/** @param {wire.Event} event @param {string} path @param {boolean} large */
function shareCard({ id, state }, path, large) {
  const url = sharedURL(`events/${id}`);
  const qr = h("img", { class: "qr", src: pictureURL(url), alt: t("invite.qr") });
  if (large)
    return state !== "over" && card({ kind: "way-in" }, qr, h("p", { dir: "ltr" }, url.replace(/^\w+:\/\//, "")));
  const screen = { class: "button", href: siteURL(`events/${id}?screen`), target: "_blank" };
  const save = button(t("event.csv"), () => download(`${path}/csv?${spreadsheetQuery()}`, `flagrace-${id}.csv`));
  return card(
    { title: t("event.share") },
    h("div", { class: "invite" }, stack(h("a", screen, t("invite.screen")), state !== "waiting" && save), qr),
    copyField({ label: t("event.link"), text: url }),
    h("p", { class: "links" }, h("a", linkTo("events"), t("event.all"))),
  );
}

/** @type {Part<Route>} */
export const screen = part((props) => {
  const large = new URLSearchParams(props().search).has("screen");
  const live = followEvent(props().id, { anonymous: large });
  // The organiser's key is taken out of the address at once, so that it is not passed on with the link.
  watch(
    () => props().hash,
    (hash) => {
      if (!hash) return;
      go(`events/${props().id}`, "replaceState");
      live.change("POST", "/organisers", { key: hash.slice(1) }).catch(showError);
    },
  );
  return () => {
    const { event, error } = live.now;
    if (error) return errorScreen(error);
    if (!event) return undefined;
    const format = formatOf(event);
    const report = event.classroom && !format.kept ? games[event.settings.game ?? ""].classReport : undefined;
    const reported = !large && event.state !== "waiting" && Boolean(event.key || event.state === "over");
    const [races, standings] = [event.round > 0 ? format.races(event, live, large) : undefined, standingsCard(event)];
    const played = `${triesIn(event)} ${event.pairings.filter(({ places }) => places).length}`;
    const isAssignment =
      !large && event.key && event.group && event.classroom && event.deadline && event.state !== "waiting";
    const racesFirst = format.rankedOnlyAtTheEnd && event.state === "running";
    const own = large ? [] : [event.key ? organiserCard({ event, live }) : undefined, ownCard(event, live)];
    return page(
      large ? "event large" : "event",
      stack(titleCard(event, large), isAssignment ? notBegunCard({ event }) : undefined, own),
      stack(
        racesFirst ? [races, !large && standings] : [standings, races],
        reported &&
          report?.get()?.classReport({ path: live.path, played, teacher: Boolean(event.key), practises: true }),
        actsCard(event),
      ),
      stack(
        large || event.key || !event.group || !event.classroom ? shareCard(event, live.path, large) : undefined,
        !large && !event.key && reportButton([[titleOf(event), { kind: "event", event: event.id }]]),
      ),
    );
  };
});
