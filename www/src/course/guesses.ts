/** Notes whether the reader's prediction was right, for the answer further down to say. */
export function followGuesses(): void {
  const options = [...document.querySelectorAll<HTMLInputElement>(".predict input")];
  const note = ({ value, dataset }: HTMLInputElement): void => {
    // Each language has its own copy of the options.
    for (const option of options) option.checked = option.value === value;
    document.body.dataset.guess = "right" in dataset ? "right" : "wrong";
  };
  for (const option of options) option.addEventListener("change", () => note(option));
  addEventListener("pageshow", () => options.filter(({ checked }) => checked).forEach(note));
}
