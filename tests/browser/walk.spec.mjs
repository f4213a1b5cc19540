import { after, expect, settled, test } from "./support.mjs";

/** Runs in the page: works whichever controls a seeded generator picks, without waiting for their results. */
async function walk({ seed, count }) {
  const root = document.querySelector("separatrix-playground").shadowRoot;
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
  const among = (items) => items[Math.floor(random() * items.length)];
  const send = (element, ...types) => {
    for (const type of types) element.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const isUsable = (element) =>
    element.checkVisibility() &&
    !element.matches(":disabled, [type=file], dialog *, .menu *, .primary, .spot:nth-of-type(n + 4)");
  const KEYS = ["ArrowLeft", "ArrowUp", "ArrowRight", "Enter", "Enter", "+", "-", "j", "l", "k"];
  const acts = {
    "button, summary, [type=checkbox], nav a[href^=index]": (element) => element.click(),
    select: (element) =>
      send(Object.assign(element, { selectedIndex: Math.floor(random() * element.length) }), "change"),
    "[type=range]": (element) =>
      send(Object.assign(element, { value: Math.round(random() * 0.7 * element.max) }), "input", "change"),
    "input.number": (element) =>
      send(Object.assign(element, { value: among(["", "0", "1", "2", "3", "0.5", "-1", "x", "1e99"]) }), "change"),
    ".plane[tabindex]": (element) =>
      element.dispatchEvent(new KeyboardEvent("keydown", { key: among(KEYS), bubbles: true, composed: true })),
  };
  const used = new Set();
  for (let done = 0; done < count; ) {
    const [selector, act] = among([...Object.entries(acts), Object.entries(acts)[0], Object.entries(acts)[0]]);
    // A student who is stuck on an error soon starts again.
    const isStuck = root.querySelector(".notice[data-kind=error]") && random() < 0.15;
    const element = isStuck
      ? root.querySelector("[aria-label=Reset], [aria-label=重置]")
      : among([...root.querySelectorAll(selector)].filter(isUsable));
    if (!element) continue;
    used.add(element.ariaLabel ?? element.textContent.trim());
    isStuck ? element.click() : act(element);
    done++;
    await new Promise((resolve) => setTimeout(resolve, random() < 0.1 ? 50 : 0));
    const nonsense = root
      .querySelector("main")
      .textContent.match(/.{0,40}\b(NaN|undefined|Infinity|\[object)\b.{0,40}/);
    if (nonsense) throw new Error(`After ${done} actions the page says: ${nonsense[0]}`);
  }
  return used.size;
}

test("2,000 random actions raise no error, leave memory flat, and end where the link does", async ({ page, open }) => {
  test.setTimeout(240_000);
  const complaints = [];
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await open();
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable");
  const footprint = async () => {
    await after(page, () => page.locator("separatrix-playground").evaluate((lab) => (lab.experiment = window.first)));
    await page.evaluate(() => window.events.splice(0, window.events.length - 1));
    await tools.send("HeapProfiler.collectGarbage");
    const { metrics } = await tools.send("Performance.getMetrics");
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  };
  await page.locator("separatrix-playground").evaluate((lab) => (window.first = lab.experiment));

  const seed = Number(process.env.SEED ?? 1);
  expect(await page.evaluate(walk, { seed, count: 1000 })).toBeGreaterThan(100);
  const halfway = await footprint();
  await page.evaluate(walk, { seed: seed + 1000, count: 1000 });

  // Playback and the pointer are not part of the state.
  const ending = await after(page, () =>
    page.locator("separatrix-playground").evaluate((lab) => {
      lab.player.pause();
      lab.session.hover(undefined);
      lab.session.set(lab.experiment);
    }),
  );
  await page.waitForTimeout(600);
  const fresh = await page.context().newPage();
  await fresh.goto(page.url());
  expect(await settled(fresh)).toEqual(ending);
  await fresh.close();

  const end = await footprint();
  expect(end.JSHeapUsedSize).toBeLessThan(halfway.JSHeapUsedSize * 1.25);
  for (const count of ["Nodes", "JSEventListeners"]) expect(end[count], count).toBeLessThan(halfway[count] * 1.25);
  expect(page.workers().length).toBeLessThanOrEqual(4);
  expect(complaints).toEqual([]);
});
