const KEY = "separatrix-theme";
const { style } = document.documentElement;

/** Storage may be blocked. The choice then lasts until the page is closed. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

withStorage((storage) => {
  style.colorScheme = storage.getItem(KEY) ?? "";
});

/** Switches between light and dark. Choosing the system's own scheme goes back to following it. */
export function switchTheme(): void {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  style.colorScheme = style.colorScheme === opposite ? "" : opposite;
  withStorage((storage) => storage.setItem(KEY, style.colorScheme));
}
