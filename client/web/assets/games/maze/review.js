import { h } from "../../draw/dom.js";
import { textOf } from "../../text.js";
import { countryName } from "./country-name.js";
import { neighbourList } from "./neighbours.js";

const t = textOf("maze");

/**
 * The real neighbours of each country where the run went wrong.
 *
 * @param {wire.MazeReview} review
 */
export function lessons(review) {
  const once = new Map(review.lessons.map((lesson) => [lesson.at.code, lesson]));
  return [...once.values()].map(({ at, way, neighbours }) =>
    h(
      "section",
      { class: "lesson" },
      h("h2", { class: "minor" }, t("review.neighbours", { place: countryName(at.code) })),
      neighbourList(neighbours, { way: way.code }),
      review.lessons.map(
        ({ at: from, chose, looksLike }) =>
          from.code === at.code &&
          looksLike &&
          h("p", {}, t("review.looksLike", { chose: countryName(chose.code), like: countryName(looksLike.code) })),
      ),
    ),
  );
}
