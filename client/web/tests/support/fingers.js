// Touches that last, which Playwright's tap cannot make.

export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  return {
    down: (...points) => send("touchStart", points),
    up: () => send("touchEnd", []),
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
