// Opens a file that is dropped on the page.

import { games } from "./games/registry.js";
import { isRacing, state } from "./state.js";
import { showError } from "./ui/toast.js";

/** Offers a file to each game that opens files. If all refuse it, it throws the first refusal. @param {Blob} file */
export async function openFile(file) {
  const refusals = [];
  for (const { files } of Object.values(games)) {
    try {
      if (files) return await files.open(file);
    } catch (refusal) {
      refusals.push(refusal);
    }
  }
  if (refusals.length > 0) throw refusals[0];
}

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
