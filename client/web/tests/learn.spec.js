import { expect, PHONE, test } from "./support/fixtures.js";
import { mouse, touch } from "./support/hands.js";
import { button, cell, cellsWith, heading, link, tab } from "./support/screens.js";

/** Does something that fetches an exercise, and returns that once it is on the screen. */
async function exerciseAfter(page, action) {
  const [response] = await Promise.all([page.waitForResponse("**/api/lessons/**"), action()]);
  await button(page, "Show me").waitFor();
  await cell(page, 0).waitFor();
  return response.json();
}

const told = (page) => page.locator(".told");

test("a newcomer finds the lessons, and finishes the first by flagging", async ({ person }) => {
  const page = await person("Ada", PHONE);
  await page.goto("");
  await tab(page, "Learn").tap();
  let exercise = await exerciseAfter(page, () => link(page, "Count the closed cells").tap());
  for (let right = 1; right <= 3; right++) {
    await touch.open(page, exercise.answers[0]);
    await expect(cell(page, exercise.answers[0])).toHaveAttribute("data-face", "F");
    await expect(told(page)).toContainText("Right! The lit");
    expect(await cellsWith(page, ".because")).toEqual(exercise.proof.because);
    if (right < 3) exercise = await exerciseAfter(page, () => button(page, "Another position").tap());
  }
  await link(page, "Next lesson").tap();
  await expect(heading(page, "A number that is satisfied")).toBeVisible();
  await page.goto("learn");
  await expect(page.locator(".lessons li", { hasText: "Done" })).toHaveText([/Count the closed cells/]);
});

test("a wrong answer is told its odds, and neither it nor Show me scores", async ({ person }) => {
  const page = await person("Ada");
  let exercise = await exerciseAfter(page, () => page.goto("learn/1-2-1"));
  await mouse.open(
    page,
    exercise.probability.findIndex((chance, n) => chance === 1 && exercise.view.faces[n] === "#"),
  );
  await expect(told(page)).toHaveText("Not that one: its chance of a mine is 100%. Try again.");
  await mouse.open(page, exercise.answers[0]);
  await expect(cell(page, exercise.answers[0])).toHaveAttribute("data-face", exercise.faces[0]);
  await expect(page.locator("[data-cell].because")).toHaveText(["1", "2", "1"]);
  await expect(button(page, "Another position")).toBeFocused();
  exercise = await exerciseAfter(page, () => page.keyboard.press("Enter"));
  await button(page, "Show me").click();
  await expect(cell(page, exercise.proof.cell)).toHaveClass(/hinted/);
  await expect(page.getByText("Right: 0 of 3")).toBeVisible();
});

test("the last lesson shows every cell's odds", async ({ person }) => {
  const page = await person("Ada");
  const { answers, proof } = await exerciseAfter(page, () => page.goto("learn/guess"));
  await mouse.open(page, answers[0]);
  await expect(told(page)).toContainText(`has the least: ${Math.max(Math.round(proof.guess.chance * 100), 1)}%`);
  await expect(page.getByText("Right: 1 of 3")).toBeVisible();
  await expect(cell(page, answers[0])).toHaveClass(/guessed/);
});
