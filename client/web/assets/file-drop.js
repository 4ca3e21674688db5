// The ways into files.js, which is fetched only when there is a file.

import { lazy } from "./lazy.js";
import { isRacing, state } from "./state.js";
import { showError } from "./ui/toast.js";

const files = lazy(() => import("./games/mines/files/open.js"));

/** @param {Blob} file */
export const openFile = async (file) => (await files.load()).openFile(file);

/** A file can be dropped anywhere. The browser would otherwise leave the page to show it, even in the middle of a round. */
export function acceptDroppedFiles() {
  const hasFile = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  const isBusy = () => state.room && isRacing(state.room) && !state.room.solo;
  addEventListener("dragover", (event) => {
    if (!hasFile(event) || !event.dataTransfer) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = isBusy() ? "none" : "copy";
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (!isBusy()) openFile(file).catch(showError);
  });
}
