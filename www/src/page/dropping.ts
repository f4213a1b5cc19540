import { t } from "../engine/text.js";

/** Takes a file that is dropped, or a table that is pasted, anywhere on the page. `hover` says whether one is held over it. */
export function acceptFiles(open: (file: File) => void, hover: (isOver: boolean) => void): void {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hover(!!event.dataTransfer?.types.includes("Files"));
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) hover(false);
  });
  const accept = (event: Event, transfer: DataTransfer | null): void => {
    // A spreadsheet copies a picture of its cells beside their text.
    const text = transfer?.getData("text/plain") ?? "";
    const file = text.trim().includes("\n") ? new File([text], t("table.pasted")) : transfer?.files[0];
    hover(false);
    if (!file) return;
    event.preventDefault();
    open(file);
  };
  addEventListener("drop", (event) => accept(event, event.dataTransfer));
  addEventListener("paste", (event) => {
    if (!(event.composedPath()[0] as Element).matches?.("textarea, input.number")) accept(event, event.clipboardData);
  });
}
