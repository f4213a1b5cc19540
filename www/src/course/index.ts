// The script of the lessons and the gallery. It runs before the page is painted, to show the right language at once.
import { keepOffline } from "../page/offline.js";
import { switchTheme } from "../page/preferences.js";
import { followGuesses } from "./guesses.js";
import { followLanguage } from "./language.js";
import { wireLinks } from "./links.js";
import { followProgress } from "./progress.js";

followLanguage();
keepOffline();
addEventListener("DOMContentLoaded", () => {
  document.querySelector("[data-switch=theme]")?.addEventListener("click", switchTheme);
  followGuesses();
  followProgress();
  for (const frame of document.querySelectorAll(".lab")) wireLinks(frame);
});
