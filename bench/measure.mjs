// Times one contender on one case and checks its answer. It runs alike in Node and in a browser.

const PLANE = { x: [-3, 3], y: [-3, 3], width: 1024, height: 1024 };

/** The median in milliseconds over half a second, after a warm-up in which the engine optimises the code. */
export async function timed(work) {
  const once = async () => {
    const start = performance.now();
    const result = await work();
    return [performance.now() - start, result];
  };
  let [spent, result] = await once();
  if (spent > 1500) return [spent, result];
  while (spent < 250) spent += (await once())[0] + 0.05;
  const times = [];
  for (spent = 0; spent < 500 && times.length < 400; spent += times.at(-1)) {
    result?.free?.();
    let elapsed;
    [elapsed, result] = await once();
    times.push(elapsed);
  }
  return [times.sort((a, b) => a - b)[times.length >> 1], result];
}

const agreement = (got, want) => want.filter((label, i) => label === got[i]).length / want.length;

/** `contender` has `fit(model, x, y)` as the module does, and `load(file)` gives bytes. Returns `{ ms, agreement }`. */
export async function measure(contender, { kind, model, columns, files, sum }, load) {
  if (kind === "read") {
    const bytes = await load(files.file);
    const [ms, table] = await timed(() => contender.readTable(bytes, "table.csv"));
    const total = table.columns[19].values.reduce((total, value) => total + value);
    return { ms, agreement: Number(Math.abs(total - sum) < 1e-6) };
  }
  const numbers = async (file) => new Float64Array((await load(file)).slice().buffer);
  const prepare = contender.prepare ?? ((rows) => rows);
  const rows = async (file) => file && prepare({ data: await numbers(file), columns });
  const [x, y, queries, answer] = [
    await rows(files.x),
    await numbers(files.y),
    await rows(files.queries),
    await load(files.answer),
  ];
  if (kind === "fit") {
    const [ms, fitted] = await timed(() => contender.fit(model, x, y));
    return { ms, agreement: agreement(fitted.predict(queries), answer) };
  }
  const fitted = contender.fit(model, x, y);
  const [ms, labels] = await timed(() => (kind === "surface" ? fitted.regions(PLANE) : fitted.predict(queries)));
  return { ms, agreement: agreement(labels, answer) };
}
