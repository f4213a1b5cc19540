import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "@playwright/test";
import { recordLabs, reports } from "./record.mjs";

let jupyter;
let address;

test.beforeAll(async () => {
  const folder = join(process.env.SITES, "jupyter");
  const own = { JUPYTER_CONFIG_DIR: folder, JUPYTER_DATA_DIR: folder, IPYTHONDIR: join(folder, "ipython") };
  const options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--LabApp.expose_app_in_browser=True"];
  // Left alone, JupyterLab asks the internet for news, updates and extensions.
  const offline = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
  ];
  jupyter = spawn("jupyter-lab", [...options, ...offline], { cwd: folder, env: { ...process.env, ...own } });
  for await (const line of createInterface(jupyter.stderr)) {
    address = line.match(/http:\/\/127\.0\.0\.1:\d+\/lab\?token=\w+/)?.[0];
    if (address) break;
  }
  jupyter.stderr.resume();
});

test.afterAll(async () => {
  if (jupyter.kill()) await once(jupyter, "exit");
});

test("a DataFrame becomes a lab in JupyterLab, with no request to the outside", async ({ page }) => {
  const refused = await recordLabs(page);
  const runCell = () => page.evaluate(() => window.jupyterapp.commands.execute("notebook:run-cell-and-select-next"));
  const latest = async () => (await reports(page)).at(-1);
  await page.setViewportSize({ width: 1280, height: 1200 });
  await page.goto(address.replace("/lab?", "/lab/tree/lesson.ipynb?"));
  await expect(page.getByText(/\| Idle/)).toBeVisible({ timeout: 60_000 });

  await runCell();
  await expect.poll(latest, { timeout: 60_000 }).toMatchObject({
    classes: ["cat", "dog"],
    feature_names: ["weight", "height"],
    train: { rows: [0, 1, 2, 4, 5, 6], accuracy: 1 },
  });
  await runCell();
  await expect.poll(async () => (await latest()).model.n_node_samples).toEqual([6, 3, 3]);
  expect(refused).toEqual([]);
});
