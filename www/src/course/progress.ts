import { remember, remembered } from "../page/preferences.js";

const solvedLessons = (): string[] => remembered("solved").split(" ").filter(Boolean);

function show(): void {
  const solved = solvedLessons();
  const items = [...document.querySelectorAll<HTMLElement>("li[data-lesson]")];
  const open = items.filter((item) => !item.classList.toggle("solved", solved.includes(item.dataset.lesson ?? "")));
  document.body.classList.toggle("begun", open.length < items.length);
  for (const count of document.querySelectorAll("[data-count]")) count.textContent = String(items.length - open.length);
  const next = open[0]?.querySelector("a")?.href ?? "../gallery.html";
  document.querySelector("[data-resume]")?.setAttribute("href", next);
}

/** Remembers in this browser which challenges have been solved, and ticks them off. */
export function followProgress(): void {
  const lesson = document.querySelector<HTMLElement>("main")?.dataset.lesson;
  addEventListener("solved", () => {
    if (lesson) remember("solved", [...new Set([...solvedLessons(), lesson])].join(" "));
    show();
  });
  addEventListener("pageshow", show);
  show();
}
