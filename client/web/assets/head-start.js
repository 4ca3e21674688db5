// Part of the script inside the page. It asks for what the first screen will need while that
// screen's code is still on its way: the socket, the cookie's token, and the text.

import { PACKED_SUBPROTOCOL } from "./constants.js";
import { languages } from "./languages.js";

/** Reads what browser-storage.js has saved, without the signals that it would bring into the page. @param {string} name */
function saved(name) {
  try {
    return String(JSON.parse(localStorage.getItem(`flagrace.${name}`) ?? '""') ?? "");
  } catch {
    return ""; // storage is forbidden
  }
}

/** @param {DOMStringMap} page where its assets are, and the sections of text that its address needs @returns {HeadStart} */
export function startAhead({ assets, text = "" }) {
  const root = document.baseURI;
  const language =
    [saved("language"), ...navigator.languages]
      .map((tag) => tag.toLowerCase().split("-")[0])
      .find((tag) => Object.hasOwn(languages, tag)) ?? "en";

  /** @type {HeadStart["answers"]} */
  const answers = new Map();
  /** @param {string} path @param {RequestInit} [request] */
  function ask(path, request) {
    const answer = fetch(root + path, request);
    answer.catch(() => {}); // whoever takes the answer sees the failure
    answers.set(root + path, answer);
  }
  if (!saved("token")) ask("api/me/cookie", { method: "POST" });
  for (const section of text.split(" ")) ask(`${assets}/${TEXT_FOLDER}/${language}.${section}.json`);

  // Safari before 16.4 cannot inflate, and so does without the packed form.
  const subprotocols = [...(window.DecompressionStream ? [PACKED_SUBPROTOCOL] : []), "flagrace.v1"];
  const openSocket = () => new WebSocket(`${root.replace(/^http/, "ws")}ws`, subprotocols);
  return { language, answers, openSocket, socket: openSocket() };
}
