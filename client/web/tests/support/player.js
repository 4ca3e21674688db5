import { tab } from "./screens.js";

/** Opens the Me tab, and returns the address at which others find the page that it shows. */
export async function ownAddress(page) {
  const [request] = await Promise.all([page.waitForRequest(/\/api\/players\/[^/]+$/), tab(page, "Me").click()]);
  return request.url().replace("/api/players/", "/players/");
}
