// As much of W3C WebDriver as a tab needs.

import { expect } from "@playwright/test";

const BUTTONS = { left: 0, right: 2 };
const KEYS = {
  Enter: "\uE006",
  PageUp: "\uE00E",
  Home: "\uE011",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};

async function request(method, url, body) {
  const response = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebDriver: ${value.error}: ${value.message}`);
  return value;
}

/**
 * Opens a browser through the driver at `address`, which may still be starting.
 *
 * @returns {Promise<import("./tab.js").Tab>}
 */
export async function startSession(address, windowSize) {
  await expect(() => request("GET", `${address}/status`)).toPass({ intervals: [50], timeout: 10_000 });
  const { sessionId } = await request("POST", `${address}/session`, { capabilities: {} });
  const session = `${address}/session/${sessionId}`;
  const post = (command, body = {}) => request("POST", `${session}/${command}`, body);
  const act = (type, actions) => post("actions", { actions: [{ type, id: type, actions }] });
  await post("window/rect", windowSize);
  return {
    goto: (url) => post("url", { url }),
    reload: () => post("refresh"),
    evaluate: (script, argument = null) =>
      post("execute/sync", { script: `return (${script})(arguments[0])`, args: [argument] }),
    click: (x, y, buttons) =>
      act("pointer", [
        { type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 },
        ...buttons.map((button) => ({ type: "pointerDown", button: BUTTONS[button] })),
        ...buttons.map((button) => ({ type: "pointerUp", button: BUTTONS[button] })),
      ]),
    press: (key) =>
      act("key", [
        { type: "keyDown", value: KEYS[key] ?? key },
        { type: "keyUp", value: KEYS[key] ?? key },
      ]),
    close: () => request("DELETE", session),
  };
}
