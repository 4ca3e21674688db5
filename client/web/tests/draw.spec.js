// The drawing layer by itself, from its sources, in a real document.

import { test as base, expect } from "@playwright/test";

const test = base.extend({
  /** Runs a function in a blank page, and gives it the layer and `show`, which mounts a view. */
  run: async ({ page }, use) => {
    await page.route("http://127.0.0.1/**", (route) => {
      const { pathname } = new URL(route.request().url());
      const path = new URL(`../assets/draw${pathname}`, import.meta.url).pathname;
      return route.fulfill(pathname === "/" ? { contentType: "text/html", body: "<body>" } : { path });
    });
    await page.goto("http://127.0.0.1/");
    const layer = await page.evaluateHandle(async () => {
      const layer = { ...(await import("/dom.js")), ...(await import("/signal.js")) };
      return { ...layer, show: (view) => document.body.appendChild(layer.mount(view)) };
    });
    await use((script) => page.evaluate(script, layer));
  },
});

test("a view follows what it last read, and nothing else", async ({ run }) => {
  const seen = await run(({ h, signal, show, flush }) => {
    const [useA, a, b, seen] = [signal(true), signal("a1"), signal("b1"), []];
    const el = show(() => h("p", {}, seen[seen.push(useA.get() ? a.get() : b.get()) - 1]));
    for (const change of [() => b.set("b2"), () => a.set("a2"), () => useA.set(false), () => a.set("a3")]) {
      change();
      flush();
    }
    return [...seen, el.textContent];
  });
  expect(seen).toEqual(["a1", "a2", "b2", "b2"]);
});

test("strings are text, never markup", async ({ run }) => {
  expect(await run(({ h, show }) => show(() => h("p", { title: '"><b>' }, "<img src=x>")).children.length)).toBe(0);
});

test("a part that goes is disposed of, and never sees the state that it went for", async ({ run }) => {
  const log = await run(({ h, part, signal, show, flush, effect, onDispose, listen }) => {
    const [room, log] = [signal({ name: "one" }), []];
    const child = part(() => {
      onDispose(() => log.push("disposed"));
      listen(window, "resize", () => log.push("heard"));
      effect(() => {
        log.push(`effect ${room.get().name}`);
        onDispose(() => log.push("undone"));
      });
      return () => h("p", {}, room.get().name);
    });
    show(() => h("div", {}, room.get() && h("div", {}, child({}))));
    for (const next of [{ name: "two" }, undefined]) {
      flush();
      dispatchEvent(new Event("resize"));
      room.set(next);
    }
    flush();
    dispatchEvent(new Event("resize"));
    return log;
  });
  expect(log).toEqual(["effect one", "heard", "undone", "effect two", "heard", "disposed", "undone"]);
});

test("a part keeps its state until its key changes, and is skipped while its props are the same", async ({ run }) => {
  const counts = await run(({ h, part, signal, show, flush }) => {
    const [state, counts] = [signal({ key: 1, n: 1 }), { setups: 0, views: 0 }];
    const child = part((props) => counts.setups++ >= 0 && (() => h("p", {}, `${props().n} ${counts.views++}`)));
    show(() => h("div", {}, child({ ...state.get() })));
    return [
      { key: 1, n: 1 },
      { key: 1, n: 2 },
      { key: 2, n: 2 },
    ].map((next) => {
      state.set(next);
      flush();
      return Object.values(counts).join();
    });
  });
  expect(counts).toEqual(["1,1", "1,2", "2,3"]);
});

test("what a handler registers is undone with the part that drew its element", async ({ run }) => {
  const log = await run(({ h, part, signal, show, flush, onDispose }) => {
    const [shown, log] = [signal(true), []];
    const child = part(() => () => h("button", { onclick: () => onDispose(() => log.push("undone")) }));
    show(() => h("div", {}, shown.get() && child({}))).firstChild.click();
    log.push("clicked");
    shown.set(false);
    flush();
    return log;
  });
  expect(log).toEqual(["clicked", "undone"]);
});

test("through seeded changes of a list, each item keeps its element, focus, text and scroll", async ({ run }) => {
  const faults = await run(async ({ h, each, signal, show, flush }) => {
    let seed = 1;
    function below(n) {
      seed = (seed * 48271) % 2147483647;
      return seed % n;
    }
    const [items, faults] = [signal([0, 1, 2, 3, 4, 5]), []];
    const item = (id) =>
      h("li", { id: `i${id}` }, h("input", { value: `${seed}` }), h("div", { class: "box" }, h("p", {}, "x")));
    document.head.appendChild(document.createElement("style")).append(".box{height:9px;overflow:auto}p{height:99px}");
    const list = show(() =>
      h(
        "ul",
        {},
        items.get().length % 2 > 0 && h("hr"),
        each(items.get(), (id) => id, item),
      ),
    );
    const [input, box] = [list.querySelector("#i0 input"), list.querySelector("#i1 .box")];
    input.focus();
    input.value = "half typed";
    input.setSelectionRange(2, 4);
    input.addEventListener("blur", () => faults.push("blur"));
    box.scrollTop = 30;
    await new Promise((resolve) => box.addEventListener("scroll", resolve));
    for (let step = 0; step < 300; step++) {
      const before = new Map([...list.children].map((el) => [el.id, el]));
      const next = [0, 1];
      for (let id = 2; id < 9; id++) if (below(3) > 0) next.push(id);
      items.set(
        next
          .map((id) => [below(99), id])
          .sort(([a], [b]) => a - b)
          .map(([, id]) => id),
      );
      flush();
      const now = [...list.querySelectorAll("li")];
      if (now.map((el) => el.id.slice(1)).join() !== items.get().join()) faults.push(`order at ${step}`);
      if (now.some((el) => (before.get(el.id) ?? el) !== el)) faults.push(`a new element at ${step}`);
      if (box.scrollTop !== 30) faults.push(`scroll at ${step}`);
    }
    return [...faults, document.activeElement.value, input.selectionStart];
  });
  expect(faults).toEqual(["half typed", 2]);
});

test("a mounted element keeps its focus when it moves to another parent", async ({ run }) => {
  const kept = await run(({ h, mount, signal, show, flush }) => {
    const [left, input] = [signal(true), mount(() => h("input"))];
    show(() => h("div", {}, h("header", {}, left.get() && input), !left.get() && h("footer", {}, input)));
    input.focus();
    return [false, true].map((next) => {
      left.set(next);
      flush();
      return document.activeElement === input && input.parentElement.localName;
    });
  });
  expect(kept).toEqual(["footer", "header"]);
});

test("a listener is the latest one, and an attribute that is no longer described goes", async ({ run }) => {
  const result = await run(({ h, signal, show, flush }) => {
    const [n, log] = [signal(1), []];
    const el = show(() => {
      const now = n.get();
      return h("button", { onclick: () => log.push(now), ...(now === 1 && { title: "first" }) });
    });
    n.set(2);
    flush();
    el.click();
    return [log, el.hasAttribute("title")];
  });
  expect(result).toEqual([[2], false]);
});

test("a fault in one part is reported and spares the others, and a loop is stopped", async ({ run }) => {
  const result = await run(({ h, each, signal, show, flush, effect }) => {
    const [n, errors] = [signal(0), []];
    addEventListener("error", (event) => errors.push(event.error.message));
    show(() =>
      h(
        "ul",
        {},
        each(n.get() ? ["a", "a"] : [], String, () => h("li")),
      ),
    );
    const other = show(() => h("p", {}, String(n.get())));
    n.set(1);
    const runaway = signal(0);
    effect(() => runaway.set(runaway.get() + 1));
    flush();
    return [other.textContent, ...errors];
  });
  expect(result).toEqual(["1", expect.stringContaining("the key 0/=a"), expect.stringContaining("keeps changing")]);
});

test("a view survives a translator that puts font elements in place of its texts", async ({ run }) => {
  const seen = await run(({ h, part, signal, show, flush }) => {
    const [round, other, shown] = [signal(1), signal("a"), signal(false)];
    const late = part(() => () => shown.get() && h("i", {}, "!"));
    const el = show(() => h("p", { title: other.get() }, `Round ${round.get()}`, h("b", {}, " of 3"), late({})));
    function translate(parent) {
      parent.normalize();
      for (const node of [...parent.childNodes]) {
        if (node instanceof Text) {
          const textContent = node.data.replace("Round", "Runde").replace("of", "von");
          node.replaceWith(Object.assign(document.createElement("font"), { textContent }));
        } else if (node.localName === "b") translate(node);
      }
    }
    return [() => other.set("b"), () => round.set(2), () => shown.set(true), () => round.set(3)].map((change) => {
      translate(el);
      change();
      flush();
      return el.textContent;
    });
  });
  expect(seen).toEqual(["Runde 1 von 3", "Round 2 von 3", "Runde 2 von 3!", "Round 3 von 3!"]);
});
