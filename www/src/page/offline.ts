/** The first picture comes first. */
const DELAY_MS = 1500;
const worker = new URL("offline.js", (document.currentScript as HTMLScriptElement).src);

/** Has the whole site stored for use without a network, wherever the browser allows that. */
export function keepOffline(): void {
  const register = async (): Promise<unknown> => navigator.serviceWorker.register(worker);
  addEventListener("load", () => setTimeout(() => register().catch(() => {}), DELAY_MS));
}
