import { h } from "../../draw/dom.js";
import { countryName, textOf } from "../../text.js";
import { flagURL } from "./pictures.js";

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
      h(
        "ul",
        {},
        neighbours.map(({ code, flag }) =>
          h(
            "li",
            { class: code === way.code && "way-on" },
            h("img", { src: flagURL(flag), alt: "", width: 24, height: 18 }),
            countryName(code),
          ),
        ),
      ),
    ),
  );
}
