// Touches that last, which Playwright's tap cannot make.

export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  return {
    down: (...points) => send("touchStart", points),
    move: (...points) => send("touchMove", points),
    up: () => send("touchEnd", []),
    /** Drags sideways, holds still for 200 ms, and flicks on. `way` is 1 or -1. */
    async dragPauseFlick([x, y], way) {
      await Promise.all([send("touchStart", [[x, y]]), send("touchMove", [[x + way * 30, y]])]);
      await page.waitForTimeout(200);
      // With times of their own, so that the flick has its speed however slowly they are delivered.
      const start = Date.now() / 1000;
      const at = (type, step, touchPoints) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + step * 0.008 });
      const moves = [1, 2, 3, 4, 5, 6].map((step) =>
        at("touchMove", step, [{ x: x + way * (30 + 40 * step), y, id: 0 }]),
      );
      await Promise.all([...moves, at("touchEnd", 6.5, [])]);
    },
    /** Taps a board that is gliding, and reports whether it was. */
    async catchGlide(point) {
      await page.waitForTimeout(100);
      const gliding = await page.evaluate(isMoving);
      if (gliding) await Promise.all([send("touchStart", [point]), send("touchEnd", [])]);
      await page.evaluate(stillness);
      return gliding;
    },
    /** Slides each finger along its stroke, [from, to], and waits for the page to come to rest. */
    async slide(...strokes) {
      const at = (share) => strokes.map(([from, to]) => from.map((start, i) => start + (to[i] - start) * share));
      // Sent together, or a busy machine would turn the start into a long press.
      await Promise.all([send("touchStart", at(0)), send("touchMove", at(0.4))]);
      for (const share of [0.6, 0.8, 1]) await send("touchMove", at(share));
      await send("touchEnd", []);
      await page.evaluate(stillness);
    },
  };
}

/** Whether the board moves fast enough to be still moving some frames later. */
async function isMoving() {
  const scroller = document.querySelector(".scroller");
  const before = scroller.scrollLeft;
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  return Math.abs(scroller.scrollLeft - before) > 20;
}

/** A touch on a board that is still gliding only stops it, so this outlasts the glide. */
function stillness() {
  return new Promise((resolve) => {
    let timer = setTimeout(resolve, 200);
    const again = () => {
      clearTimeout(timer);
      timer = setTimeout(resolve, 200);
    };
    addEventListener("scroll", again, true);
  });
}
