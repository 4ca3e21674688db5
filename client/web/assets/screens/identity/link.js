// Writing and reading a device link.

import { savedErasure, savedName } from "../../identity.js";

/** The token rides in the fragment, which browsers keep from servers and their logs. @param {string} token */
export const deviceLinkPath = (token) =>
  `identity#${token}&${new URLSearchParams({ name: savedName.get() })}${savedErasure.get() ? `&erased=${savedErasure.get()}` : ""}`;

/** @param {string} fragment of a device link, without its "#" */
export function readDeviceLink(fragment) {
  const fields = new URLSearchParams(fragment);
  return {
    token: fragment.match(/^[\w-]*/)?.[0] ?? "",
    name: fields.get("name") ?? "",
    erasedAt: Number(fields.get("erased")),
  };
}
