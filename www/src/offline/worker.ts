// The service worker. It keeps one whole release, for when the network fails.
// While the network works it is asked first, so nobody is shown a release that has been replaced.

declare const self: ServiceWorkerGlobalScope;
/** The release's name, and its files with their hashes. The build fills them in. */
declare const RELEASE: string;
declare const FILES: Record<string, string>;

/** A page that takes longer than this to answer counts as unreachable. */
const PATIENCE_MS = 4000;
const { scope } = self.registration;
/** Several copies of the site may share an origin. */
const PREFIX = `separatrix ${scope} `;
const CACHE = PREFIX + RELEASE;
/** Pages that came from the cache, whose parts must come from the same release. */
const cachedPages = new Set<string>();

/** All or nothing. A half-published release fails its scripts' hashes, and the last whole one stays. */
async function store(): Promise<void> {
  // Some hosts rewrite pages on the way, so only their presence is checked.
  const requests = Object.entries(FILES).map(
    ([name, hash]) => new Request(name, { cache: "no-cache", integrity: name.endsWith(".html") ? "" : hash }),
  );
  const cache = await caches.open(CACHE);
  await cache.addAll(requests).catch(async (error) => {
    if ((await cache.keys()).length === 0) await caches.delete(CACHE);
    throw error;
  });
  await self.skipWaiting();
}

async function takeOver(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

async function stored(name: string): Promise<Response | undefined> {
  const response = await caches.match(name, { cacheName: CACHE });
  // A navigation refuses a response that was redirected, as `page.html` is to `page` on some hosts.
  return response?.redirected ? new Response(response.body, response) : response;
}

async function answer({ request, clientId, resultingClientId }: FetchEvent, name: string): Promise<Response> {
  const isPage = request.mode === "navigate";
  const copy = await stored(name);
  if (!copy) return fetch(request);
  if (isPage || !cachedPages.has(clientId)) {
    const timeout = new Promise<undefined>((resolve) => isPage && setTimeout(resolve, PATIENCE_MS));
    const fresh = await Promise.race([fetch(request, { cache: "no-cache" }).catch(() => undefined), timeout]);
    if (fresh && fresh.status < 404) return fresh;
  }
  if (resultingClientId) cachedPages.add(resultingClientId);
  return copy;
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).replace(/[?#].*/, "");
  const name = [path, `${path}index.html`, `${path}.html`].find((name) => Object.hasOwn(FILES, name));
  if (name) event.respondWith(answer(event, name));
});

export {};
