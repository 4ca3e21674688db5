// The fields for a maze's region and size.
import { t, tOr } from "../../text.js";
import { choice, numbers } from "../../ui/controls.js";
import { menu } from "../../ui/menu.js";
import { MAX_SIZES, MIN_SIZE, REGIONS } from "./constants.js";

/** @param {string} region */
export const regionName = (region) => tOr(`maze.region.${region}`, region);

/**
 * @param {string} region
 * @param {(region: string) => void} change
 * @param {readonly string[]} [offered]
 */
export const regionChoice = (region, change, offered = REGIONS) =>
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
  const sizes = numbers(MIN_SIZE, MAX_SIZES[region], (n) => `${n}×${n}`);
  return choice(t("maze.size"), sizes, size, change);
}

/** @param {string} region @param {(region: string) => void} change */
export const regionMenu = (region, change) =>
  menu(
    t("maze.region"),
    REGIONS.map((name) => [/** @type {string} */ (name), regionName(name)]),
    region,
    change,
  );
