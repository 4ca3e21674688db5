import { h, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { textOf } from "../../text.js";
import { button, entry, field } from "../../ui/controls.js";

const t = textOf("admin");

/** The site's name, notice and blocked words. What is being typed outlasts the page's refreshing. @type {Part<{ desk: admin.Desk, settings: admin.Settings }>} */
export const siteCard = part((props) => {
  const { desk, settings } = props();
  const draft = { name: settings.name, notice: settings.notice, words: (settings.words ?? []).join("\n") };
  const stored = signal(false);
  /** @type {Partial<Record<keyof typeof draft, HTMLInputElement>>} */
  const fields = {};

  // A name that is blocked from a report joins the draft, or saving that would let it through again.
  const known = new Set(settings.words);
  watch(
    () => props().settings.words?.join("\n"),
    () => {
      for (const word of props().settings.words ?? []) {
        if (!known.has(word) && !typedWords().includes(word)) draft.words = `${draft.words}\n${word}`.trim();
      }
      known.clear();
      for (const word of props().settings.words ?? []) known.add(word);
      if (fields.words && fields.words.value !== draft.words) fields.words.value = draft.words;
    },
  );

  function typedWords() {
    return draft.words
      .split("\n")
      .map((word) => word.trim())
      .filter(Boolean);
  }

  /** @param {"input" | "textarea"} tag @param {keyof typeof draft} name @param {Attributes} attributes */
  function input(tag, name, attributes) {
    /** @param {{ target: HTMLInputElement }} event */
    function oninput({ target }) {
      draft[name] = target.value;
      stored.set(false);
    }
    const ref = (/** @type {HTMLInputElement} */ el) => (fields[name] = Object.assign(el, { value: draft[name] }));
    return field(t(`admin.site.${name}`), h(tag, { ...attributes, dir: "auto", oninput, ref }));
  }

  async function save() {
    await desk.act({ kind: "site", site: { ...draft, words: typedWords() } });
    stored.set(true);
  }

  return () =>
    h(
      "section",
      { class: "card" },
      h("h2", {}, t("admin.site")),
      input("input", "name", { type: "text", maxlength: 30 }),
      input("textarea", "notice", { rows: 4, maxlength: 4000 }),
      input("textarea", "words", { rows: 3 }),
      h(
        "p",
        { class: "actions" },
        button(t("admin.save"), save, { kind: "primary" }),
        h("span", { role: "status" }, stored.get() && t("admin.stored")),
      ),
      entry({
        label: t("admin.minutes"),
        attributes: { type: "number", min: 1, max: 1440, required: true },
        action: t("admin.announce"),
        submit: (input) => input.reportValidity() && desk.act({ kind: "announce", minutes: input.valueAsNumber }),
      }),
      (props().settings.restartAt ?? 0) > Date.now() &&
        button(t("admin.withdraw"), () => desk.act({ kind: "announce", minutes: 0 })),
    );
});
