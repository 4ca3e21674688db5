import { lazy } from "../../lazy.js";

/** What a room shows of groups, which a newcomer's way to a seat does without. */
export const groupParts = lazy(() => import("../group/in-room.js"));

/** The id of the group whose own room this is, or nothing. @param {wire.Room} room */
export const homeOf = ({ group, kept }) => (kept ? undefined : group);
