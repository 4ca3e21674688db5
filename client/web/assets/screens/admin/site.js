import { h, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { textOf } from "../../text.js";
import { button, field, fieldWithButton } from "../../ui/controls.js";
import { actions, card } from "../../ui/layout.js";

const t = textOf("admin");

const TEXTS = /** @type {const} */ (["name", "notice"]);
const LISTS = /** @type {const} */ (["words", "allowed"]);

/** @typedef {keyof wire.ModerationSite} Name */

/** @param {string} text */
const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/**
 * The site's name, notice and words. Only what has been edited here is saved. The rest follows what is stored, which
 * another device or an act on a report may change, and what is being typed outlasts that.
 *
 * @type {Part<{ session: admin.Session, settings: wire.ModerationSettings }>}
 */
export const siteCard = part((props) => {
  const { session } = props();
  /** The site that the fields' edits began from. @type {wire.ModerationSite} */
  const was = { name: "", notice: "", words: [], allowed: [] };
  const draft = { name: "", notice: "", words: "", allowed: "" };
  const stored = signal(false);
  /** What another device has saved in a text that was being edited here. */
  const meanwhile = signal(/** @type {Partial<Record<Name, string>>} */ ({}));
  /** @type {Partial<Record<Name, HTMLInputElement>>} */
  const fields = {};

  /** @param {Name} name @param {string} text */
  function fill(name, text) {
    draft[name] = text;
    if (fields[name] && fields[name].value !== text) fields[name].value = text;
  }

  /** @param {wire.ModerationSite} site */
  function follow(site) {
    for (const name of TEXTS) {
      if (draft[name] !== was[name]) continue;
      fill(name, site[name]);
      was[name] = site[name];
    }
    for (const name of LISTS) {
      const typed = linesOf(draft[name]);
      const kept = typed.filter((word) => site[name].includes(word) || !was[name].includes(word));
      const added = site[name].filter((word) => !was[name].includes(word) && !typed.includes(word));
      if (kept.length < typed.length || added.length > 0) fill(name, [...kept, ...added].join("\n"));
      was[name] = site[name];
    }
  }
  follow(props().settings);
  watch(() => props().settings, follow);

  /** @param {"input" | "textarea"} tag @param {Name} name @param {Attributes} attributes */
  function input(tag, name, attributes) {
    /** @param {{ target: HTMLInputElement }} event */
    function oninput({ target }) {
      draft[name] = target.value;
      stored.set(false);
    }
    const ref = (/** @type {HTMLInputElement} */ el) => (fields[name] = Object.assign(el, { value: draft[name] }));
    const theirs = meanwhile.get()[name];
    return [
      field(t(`admin.site.${name}`), h(tag, { ...attributes, dir: "auto", oninput, ref })),
      theirs !== undefined &&
        h(
          "div",
          { class: "meanwhile", role: "alert" },
          h("p", { class: "problem" }, t("admin.site.meanwhile")),
          h("blockquote", { dir: "auto" }, theirs || t("admin.none")),
        ),
    ];
  }

  /** Once the operator has been shown the other device's text, the next save replaces it. */
  async function showWhatWasSaved() {
    await session.refresh();
    const site = session.now.all?.settings ?? was;
    const changed = TEXTS.filter((name) => draft[name] !== was[name] && site[name] !== was[name]);
    for (const name of changed) was[name] = site[name];
    meanwhile.set(Object.fromEntries(changed.map((name) => [name, site[name]])));
  }

  async function save() {
    const site = { ...draft, words: linesOf(draft.words), allowed: linesOf(draft.allowed) };
    const edited = TEXTS.filter((name) => site[name] !== was[name]);
    try {
      await session.act({ kind: "site", site, was });
    } catch (error) {
      if (/** @type {wire.Error} */ (error).reason !== "site_changed") throw error;
      return showWhatWasSaved();
    }
    for (const name of edited) was[name] = site[name];
    follow(session.now.all?.settings ?? site);
    meanwhile.set({});
    stored.set(true);
  }

  return () =>
    card(
      { title: t("admin.site") },
      input("input", "name", { type: "text" }),
      input("textarea", "notice", { rows: 4 }),
      input("textarea", "words", { rows: 3 }),
      input("textarea", "allowed", { rows: 2 }),
      actions(
        button(t("admin.save"), save, { kind: "primary" }),
        h("span", { role: "status" }, stored.get() && t("admin.stored")),
      ),
      fieldWithButton({
        label: t("admin.minutes"),
        attributes: { type: "number", min: 1, max: 1440, required: true },
        action: t("admin.announce"),
        submit: (input) => input.reportValidity() && session.act({ kind: "announce", minutes: input.valueAsNumber }),
      }),
      Boolean(props().settings.restartAt) &&
        button(t("admin.withdraw"), () => session.act({ kind: "announce", minutes: 0 })),
    );
});
