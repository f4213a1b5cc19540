import "separatrix/widget.js";

const lab = document.createElement("separatrix-lab");
lab.experiment = { version: 1, data: { name: "iris" }, model: { type: "KNeighborsClassifier", n_neighbors: 1 } };
lab.addEventListener("drawn", ({ detail }) => {
  document.title = `accuracy ${detail.report.train.accuracy}`;
});
document.body.append(lab);
