import { h, part } from "../draw/dom.js";
import { signal } from "../draw/signal.js";
import { games } from "../games/registry.js";
import { isSubmit } from "../keys.js";
import { t } from "../text.js";
import { icon } from "./icon.js";
import { showError } from "./toast.js";

/**
 * @typedef {object} ButtonOptions
 * @property {string} [kind] classes; "bare" shows the icon alone, and "tight" does so on a phone
 * @property {Parameters<typeof icon>[0]} [icon]
 * @property {boolean} [pressed] makes it a switch
 * @property {boolean} [disabled]
 * @property {(el: HTMLElement) => void} [ref]
 */

/** @type {Part<ButtonOptions & { label: string, action(): unknown }>} */
const buttonPart = part((props) => {
  const busy = signal(false);
  async function onclick() {
    if (busy.get()) return;
    busy.set(true);
    try {
      await props().action();
    } catch (error) {
      showError(error);
    }
    busy.set(false);
  }
  return () => {
    const { label, kind = "", icon: picture, pressed, disabled, ref } = props();
    return h(
      "button",
      {
        type: "button",
        class: `button ${kind}`,
        title: /bare|tight/.test(kind) && label,
        "aria-pressed": pressed === undefined ? undefined : String(pressed),
        "data-busy": busy.get(),
        disabled,
        onclick,
        ref,
      },
      picture && icon(picture),
      h("span", { class: "label" }, label),
    );
  };
});

/**
 * A button that ignores clicks while its action is under way, and shows the action's
 * error. A dialog that the action opens closes when the button goes.
 *
 * @param {string} label
 * @param {() => unknown} action
 * @param {ButtonOptions} [options]
 */
export const button = (label, action, options) => buttonPart({ label, action, ...options });

let groups = 0;

/** @type {Part<{ label: string, values: [value: any, text: Child][], current: unknown, change(value: any): unknown }>} */
const choicePart = part((props) => {
  const name = `choice-${++groups}`;
  /** @param {unknown} value */
  async function choose(value) {
    try {
      if ((await props().change(value)) !== false) return;
    } catch (error) {
      showError(error);
    }
    const { values, current } = props();
    document.getElementsByName(name).forEach((input, i) => {
      Object.assign(input, { checked: values[i][0] === current });
    });
  }
  return () => {
    const { label, values, current } = props();
    const options = values.map(([value, text]) =>
      h(
        "label",
        { key: value },
        h("input", { type: "radio", name, checked: value === current, onchange: () => choose(value) }),
        h("span", {}, text),
      ),
    );
    return h("fieldset", { class: "choice" }, h("legend", {}, label), h("div", {}, options));
  };
});

/**
 * One of a few values, as a row of radio buttons. If the change fails or gives false, it goes back.
 *
 * @template {string | number} Value
 * @param {string} label
 * @param {[value: Value, text: Child][]} values
 * @param {Value | undefined} current
 * @param {(value: Value) => unknown} change
 */
export const choice = (label, values, current, change) => choicePart({ label, values, current, change });

/**
 * The values of a choice or a menu, each with the text "PREFIX.VALUE".
 *
 * @type {<Prefix extends string, const Value extends string>(t: (key: NoInfer<`${Prefix}.${Value}`>) => string,
 *   prefix: Prefix, values: readonly Value[]) => [Value, string][]}
 */
export const named = (t, prefix, values) => values.map((value) => [value, t(`${prefix}.${value}`)]);

/**
 * The whole numbers from `least` to `most`, as the values of a choice or a menu.
 *
 * @type {(least: number, most: number, textOf?: (n: number) => string) => [number, string][]}
 */
export const numbers = (least, most, textOf = String) =>
  Array.from({ length: most - least + 1 }, (_, i) => [least + i, textOf(least + i)]);

/** @param {string | undefined} current a game's name @param {(name: string) => void} change @param {Game[]} [offered] */
export function gameChoice(current, change, offered = Object.values(games)) {
  const names = offered.map(({ name }) => /** @type {[string, string]} */ ([name, t(`${name}.name`)]));
  return choice(t("settings.game"), names, current, change);
}

/**
 * A switch. If the change fails, it goes back and says why.
 *
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => unknown} change
 */
export function toggle(label, on, change) {
  /** @param {{ target: HTMLInputElement }} event */
  async function onchange({ target }) {
    try {
      await change(target.checked);
    } catch (error) {
      target.checked = on;
      showError(error);
    }
  }
  return h(
    "label",
    { class: "toggle" },
    h("input", { type: "checkbox", role: "switch", checked: on, onchange }),
    label,
  );
}

/**
 * @param {string} label
 * @param {Child} control
 */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/**
 * The listener of a field in which Enter submits.
 *
 * @param {(input: HTMLInputElement) => unknown} submit
 * @returns {(event: KeyboardEvent) => unknown}
 */
export const onSubmit = (submit) => (event) => {
  if (!isSubmit(event)) return;
  event.preventDefault(); // or the same key would press the button of a dialog that this opens
  submit(/** @type {HTMLInputElement} */ (event.target));
};

/**
 * A field with a button, which Enter presses too.
 *
 * @type {Part<{ label: string, attributes: Attributes, action: string, options?: ButtonOptions, submit(input: HTMLInputElement): unknown }>}
 */
export const fieldWithButton = part((props) => {
  /** @type {HTMLInputElement} */
  let input;
  /** @type {HTMLElement} */
  let send;
  const onkeydown = onSubmit(() => send.click());
  return () => {
    const { label, attributes, action, options, submit } = props();
    return h(
      "div",
      { class: "field-row" },
      field(
        label,
        h("input", { ...attributes, autocomplete: "off", "data-draft": true, onkeydown, ref: (el) => (input = el) }),
      ),
      button(action, () => submit(input), { ...options, ref: (el) => (send = el) }),
    );
  };
});

/** Puts the focus in the first field of the page's element that is wrong, and reports whether there is none. @param {Element | null} el */
export function checkFields(el) {
  const wrong = el?.querySelector("[aria-invalid=true]");
  if (wrong instanceof HTMLElement) wrong.focus();
  return !wrong;
}
