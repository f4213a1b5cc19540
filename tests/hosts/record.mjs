/** Keeps every Report that a page's labs draw. Returns the addresses beyond loopback that were asked for, and refused. */
export async function recordLabs(page) {
  const refused = [];
  await page.route(
    (url) => url.protocol.startsWith("http") && url.hostname !== "127.0.0.1",
    (route) => {
      refused.push(route.request().url());
      return route.abort();
    },
  );
  await page.addInitScript(() => {
    window.reports = [];
    addEventListener("drawn", ({ detail }) => window.reports.push(detail.report));
  });
  return refused;
}

export const reports = (page) => page.evaluate(() => window.reports);
