// Appended to widget.js, which defines the element.
export default {
  render({ model, el }) {
    const lab = document.createElement("separatrix-lab");
    const show = () => {
      lab.experiment = model.get("experiment");
    };
    show();
    model.on("change:experiment", show);
    // JupyterLab would otherwise take the keys that are typed into a control as its own shortcuts.
    el.dataset.lmSuppressShortcuts = "true";
    el.append(lab);
    return () => model.off("change:experiment", show);
  },
};
