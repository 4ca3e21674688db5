// The server's errors, in the player's language.
import { games } from "./games/registry.js";
import { isolated, language, t, tOr } from "./text.js";

/** The cause that an error names, or "". @param {Partial<wire.Error>} error */
export function reasonText({ reason = "", most = 0, detail = "", retryAfter = 0 }) {
  const usual = { most, detail: isolated(detail), minutes: Math.ceil(retryAfter / 60) };
  const fromGames = Object.values(games).map((game) => game.reasonValues?.[reason]?.(detail));
  return tOr(`reason.${reason}`, "", Object.assign(usual, ...fromGames));
}

/** @param {unknown} error the server's, with the type of the request as `asked`, or a fault of the page's own */
export function errorText(error) {
  const { code, message, asked, ...cause } = /** @type {Partial<wire.Error> & { asked?: string }} */ (error ?? {});
  const general = tOr(`error.${code}`, (language() === "en" && code && message) || t("error.internal"));
  const detail = reasonText(cause);
  // For these codes the general sentence would mislead beside the cause, so the cause is shown alone.
  const causeAlone =
    ["not_allowed", "rate_limited", "unavailable", "internal", "not_found"].includes(code ?? "") && detail;
  if (code === "removed" || code === "closed" || causeAlone) return detail || general;
  return detail ? `${general} ${detail}` : tOr(`error.${code}.${asked === "create" ? "start" : asked}`, general);
}
