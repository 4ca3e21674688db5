import { fetchOK, siteURL } from "../address.js";
import { QR_BATCH } from "../constants.js";

/** The address of a link's QR code. @param {string} link */
export const pictureURL = (link) => siteURL(`qr.svg?link=${encodeURIComponent(link)}`);

/** The same for links with a secret in them, which must stay out of a proxy's log. @param {string[]} links */
export async function privatePictures(links) {
  const pictures = [];
  for (let i = 0; i < links.length; i += QR_BATCH) {
    const answer = await fetchOK("qr.svg", { method: "POST", body: links.slice(i, i + QR_BATCH).join("\n") });
    pictures.push(...(await answer.text()).trim().split("\n"));
  }
  return pictures.map((svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`);
}

/** A code as it is printed beside its picture. @param {string} code */
export const inFours = (code) => code.replace(/(.{4})(?=.)/g, "$1 ");
