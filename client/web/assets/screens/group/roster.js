// Making a class's pupils from pasted names, and printing their cards.

import { h } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { write } from "../../resource.js";
import { textOf } from "../../text.js";
import { button, field } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { inFours, privatePictures } from "../../ui/qr.js";
import { sharedURL } from "../../ui/share.js";
import { showError } from "../../ui/toast.js";

const t = textOf("groups");

const READ_AFTER_MS = 300;

/** @param {groups.Live} live */
function openRosterForm({ latest, change }) {
  /** What the text has been read as, or nothing while that is not known. */
  const roster = signal(/** @type {wire.GroupRoster | undefined} */ (undefined));
  let timer = 0;
  /** @param {{ target: HTMLTextAreaElement }} event */
  function oninput({ target }) {
    const text = target.value;
    const read = () =>
      write("POST", "api/rosters", { text }).then((found) => target.value === text && roster.set(found), showError);
    roster.set(undefined);
    clearTimeout(timer);
    timer = setTimeout(read, READ_AFTER_MS);
  }
  function view() {
    const { names = [], skipped = [] } = roster.get() ?? {};
    const taken = [...latest().members.map(({ name }) => name), ...names].map((name) => name.toLowerCase());
    /** @param {string} name @param {number} i */
    function row(name, i) {
      const isTwice = taken.indexOf(name.toLowerCase()) < taken.length - names.length + i;
      return h("li", {}, h("bdi", {}, name), " ", isTwice && h("span", { class: "badge streak" }, t("class.twice")));
    }
    return [
      field(
        t("class.paste"),
        h("textarea", { rows: 6, dir: "auto", spellcheck: "false", "data-draft": true, oninput }),
      ),
      h(
        "p",
        { class: "aside", role: "status" },
        names.length > 0 ? t("class.read", { count: names.length }) : t("class.paste.why"),
      ),
      names.length > 0 && h("ol", { class: "roster", translate: "no" }, names.map(row)),
      skipped.map((line) => h("p", { class: "aside" }, t("class.skipped"), " ", h("bdi", {}, line))),
    ];
  }
  /** @param {() => void} done */
  function accept(done) {
    const names = roster.get()?.names ?? [];
    const add = () => change("POST", "/pupils", { names }).then(done);
    return button(t("class.add"), add, { kind: "primary", disabled: names.length === 0 });
  }
  openDialog(t("class.add"), view, { dismissal: t("confirm.cancel"), accept });
}

/** @param {wire.Group} group @param {wire.GroupMember[]} pupils */
export async function showCards(group, pupils) {
  const pictures = await privatePictures(pupils.map(({ card }) => sharedURL(`identity#${card}`)));
  const cards = () =>
    pupils.map(({ name, card = "" }, i) =>
      h(
        "li",
        { translate: "no" },
        h("img", { src: pictures[i], alt: "" }),
        h(
          "div",
          {},
          h("b", {}, h("bdi", {}, name)),
          h("small", {}, h("bdi", {}, group.name)),
          h("code", { dir: "ltr" }, inFours(card)),
          h("small", { dir: "ltr" }, sharedURL("").replace(/^\w+:\/\/|\/$/g, "")),
        ),
      ),
    );
  const view = () => [h("p", { class: "aside" }, t("class.cards.why")), h("ul", { class: "pupil-cards" }, cards())];
  const accept = () => button(t("class.print"), () => print(), { kind: "primary" });
  const { classList } = document.documentElement;
  classList.add("printing-cards");
  openDialog(t("class.cards"), view, { accept, large: true }).then(() => classList.remove("printing-cards"));
}

/** A teacher's two buttons. @param {groups.Live} live */
export function rosterButtons(live) {
  const pupils = live.group.members.filter(({ card }) => card);
  return [
    button(t("class.add"), () => openRosterForm(live), { icon: "plus", kind: pupils.length > 0 ? "" : "primary" }),
    pupils.length > 0 && button(t("class.cards"), () => showCards(live.group, pupils)),
  ];
}
