import { appendFile, cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import sirv from "sirv";
import { writeServiceWorker } from "../../scripts/lib/offline.mjs";
import { after, button, drop, expect, settled, test } from "./support.mjs";

test.use({ serviceWorkers: "allow" });

test("one visit makes the whole site work offline, and only a whole new release replaces it", async ({ page }) => {
  const root = await mkdtemp(`${tmpdir()}/separatrix-`);
  const folder = `${root}/site`;
  await cp("dist", folder, { recursive: true });
  const files = sirv(root, { dev: true });
  let isUp = true;
  const server = createServer((request, response) => (isUp ? files(request, response) : request.socket.destroy()));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const site = `http://127.0.0.1:${server.address().port}/site/`;
  const stored = () => page.evaluate(() => caches.keys());
  const release = async (name) => {
    await appendFile(`${folder}/course.js`, `window.release = "${name}";`);
    await writeServiceWorker(folder);
  };
  /** Looks for a new release, and says how its installation ended. */
  const update = () =>
    page.evaluate(async () => {
      const { installing, waiting, active } = await (await navigator.serviceWorker.ready).update();
      const worker = installing ?? waiting ?? active;
      while (!["activated", "redundant"].includes(worker.state))
        await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
      return worker.state;
    });
  const shownRelease = async () => {
    await page.goto(`${site}lessons/`);
    return page.evaluate(() => window.release);
  };

  try {
    await release("first");
    await page.goto(site);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const first = await stored();

    isUp = false;
    await page.reload();
    await settled(page);
    expect((await after(page, () => button(page, "Cancer").click())).report.class_names).toContain("benign");
    const table = await after(page, () => drop(page, "mine.csv", "a,b,kind\n1,2,x\n2,1,x\n5,6,y\n6,4,y"));
    expect(table.report.classes).toEqual(["x", "y"]);
    await button(page, "中文").click();
    await page.getByRole("link", { name: "课程" }).click();
    await page.getByRole("link", { name: /随机森林/ }).click();
    await page.locator("separatrix-lab").first().scrollIntoViewIfNeeded();
    expect((await settled(page)).report.test.rows).toHaveLength(90);

    isUp = true;
    await release("second");
    expect(await shownRelease()).toBe("second");
    expect(await update()).toBe("activated");
    const second = await stored();
    expect(second).toHaveLength(1);
    expect(second).not.toEqual(first);

    // The next one's list is published, but one of its files is still the old one.
    const old = await readFile(`${folder}/course.js`);
    await release("third");
    await writeFile(`${folder}/course.js`, old);
    expect(await update()).toBe("redundant");
    expect(await stored()).toEqual(second);
    isUp = false;
    expect(await shownRelease()).toBe("second");
  } finally {
    server.close().closeAllConnections();
    await rm(root, { recursive: true });
  }
});
