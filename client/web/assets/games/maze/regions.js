// The fields for a maze's region and size.
import { t, tOr } from "../../text.js";
import { choice } from "../../ui/controls.js";
import { MAX_CHOSEN_SIZE, MIN_SIZE, REGIONS } from "./constants.js";

/** @param {string} region */
export const regionName = (region) => tOr(`maze.region.${region}`, region);

/**
 * @param {string} region
 * @param {(region: string) => void} change
 * @param {string[]} [offered]
 */
export const regionChoice = (region, change, offered = Object.keys(REGIONS)) =>
  choice(
    t("maze.region"),
    offered.map((name) => [name, regionName(name)]),
    region,
    change,
  );

/**
 * @param {string} region
 * @param {number} size
 * @param {(size: number) => void} change
 */
export function sizeChoice(region, size, change) {
  const sizes = Array.from({ length: (REGIONS[region] ?? MAX_CHOSEN_SIZE) - MIN_SIZE + 1 }, (_, i) => MIN_SIZE + i);
  return choice(
    t("maze.size"),
    sizes.map((n) => [n, `${n}×${n}`]),
    size,
    change,
  );
}
