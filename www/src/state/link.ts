import { fromBase64 } from "../engine/base64.js";
import { t } from "../engine/text.js";
import { takingTurns } from "../engine/turns.js";
import type { Experiment } from "../engine/types.js";
import { isRecord } from "./patch.js";

/** Browsers take longer addresses, but many of the places that links are pasted into do not. */
export const MOST_LINK_CHARACTERS = 32_000;
const MOST_LINK_BYTES = 2_000_000;
const MOST_PROJECT_BYTES = 400_000_000;
/** The page lists these one by one, so a link may not hold so many that it could not. */
const LISTED = ["steps", "views", "goals"];
const BULK = ["x", "y", "values", "categories", "coef_init"];
const [MOST_LISTED, MOST_NAMED, MOST_DEPTH] = [200, 5000, 12];
const PREFIX = "e=";
const [PIECE_CELLS, PIECE_CHARACTERS] = [2000, 30_000];

/** Plain JSON, a piece at a time: typed arrays become arrays, and NaN becomes `null`, which means the same. */
function* jsonPieces(value: unknown): Generator<string> {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const list = value as unknown[];
    const isNested = typeof list[0] === "object" && list[0] !== null;
    yield "[";
    for (let i = 0; i < list.length; i += isNested ? 1 : PIECE_CELLS) {
      if (i > 0) yield ",";
      if (isNested) yield* jsonPieces(list[i] ?? null);
      else yield JSON.stringify(Array.from(list.slice(i, i + PIECE_CELLS))).slice(1, -1);
    }
    yield "]";
  } else if (isRecord(value)) {
    yield "{";
    for (const [i, key] of Object.keys(value)
      .filter((key) => value[key] !== undefined)
      .entries()) {
      yield `${i > 0 ? "," : ""}${JSON.stringify(key)}:`;
      yield* jsonPieces(value[key]);
    }
    yield "}";
  } else yield JSON.stringify(value);
}

export const toJson = (experiment: Experiment): string => [...jsonPieces(experiment)].join("");

function countCells({ data }: Experiment): number {
  if (!isRecord(data)) return 0;
  if ("columns" in data && Array.isArray(data.columns))
    return data.columns.length * (data.columns[0]?.values?.length ?? 0);
  const x = ("x" in data ? data.x : undefined) as { data?: ArrayLike<unknown> } & ArrayLike<ArrayLike<unknown>>;
  return x?.data?.length ?? (x?.length ?? 0) * (x?.[0]?.length ?? 0);
}

/** What follows `#` in a link. Nothing, if the Experiment is too large for one. */
export async function toFragment(experiment: Experiment): Promise<string | undefined> {
  if (countCells(experiment) > MOST_LINK_BYTES / 20) return undefined;
  const packed = await deflate(jsonPieces(experiment));
  if (!packed) return undefined;
  return (
    PREFIX +
    btoa(String.fromCharCode(...packed))
      .replaceAll("+", "-")
      .replaceAll("/", "_")
      .replaceAll("=", "")
  );
}

/** All of a stream, or nothing if it has more than so many bytes. */
async function readUpTo(most: number, stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<Blob | undefined> {
  const reader = stream.getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= most; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}

/** This runs on the page's thread, so it takes a little at a time, and gives up as soon as the link is too long. */
async function deflate(pieces: Iterator<string>): Promise<Uint8Array | undefined> {
  const giveWay = takingTurns();
  let size = 0;
  const bytes = new ReadableStream<BufferSource>({
    async pull(stream) {
      await giveWay();
      let [text, isDone] = ["", false];
      while (!isDone && text.length < PIECE_CHARACTERS) {
        const { value = "", done = false } = pieces.next();
        [text, isDone] = [text + value, done];
      }
      const piece = new TextEncoder().encode(text);
      stream.enqueue(piece);
      size += piece.length;
      if (isDone || size > MOST_LINK_BYTES) stream.close();
    },
  });
  const most = ((MOST_LINK_CHARACTERS - PREFIX.length) * 3) / 4;
  const packed = await readUpTo(most, bytes.pipeThrough(new CompressionStream("deflate")));
  return packed && size <= MOST_LINK_BYTES ? new Uint8Array(await packed.arrayBuffer()) : undefined;
}

/** Gives no text beyond the limit, since a short link can unpack to gigabytes. */
async function inflate(packed: Uint8Array<ArrayBuffer>): Promise<string> {
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return (await readUpTo(MOST_LINK_BYTES, unpacked))?.text() ?? "";
}

function isModest(value: unknown, key = "", depth = 0): boolean {
  if (typeof value !== "object" || value === null || BULK.includes(key)) return true;
  const [entries, most] = [Object.entries(value), LISTED.includes(key) ? MOST_LISTED : MOST_NAMED];
  return (
    depth < MOST_DEPTH && entries.length <= most && entries.every(([name, item]) => isModest(item, name, depth + 1))
  );
}

/** The engine checks the rest. This much has to hold before the present work is replaced. */
function parse(json: string, damaged: string): Experiment {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw new Error(damaged);
  }
  if (isRecord(value) && typeof value.version === "number" && value.version > 1)
    throw new Error(t("error.newer_version", { got: value.version, known: 1 }));
  if (!isRecord(value) || !isRecord(value.data) || !isRecord(value.model)) throw new Error(damaged);
  if (!isModest(value)) throw new Error(t("page.swollen"));
  return value as unknown as Experiment;
}

/** Takes the packed form that Share makes, or an Experiment's JSON written out by hand. */
export async function fromFragment(fragment: string): Promise<Experiment> {
  let json = "";
  try {
    if (fragment.length > MOST_LINK_BYTES) throw new RangeError();
    const packed =
      fragment.startsWith(PREFIX) && fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    json = packed ? await inflate(fromBase64(packed)) : decodeURIComponent(fragment);
  } catch {
    // The empty text fails below, with the same message.
  }
  return parse(json, t("page.damaged_link"));
}

export async function fromProject(file: Blob): Promise<Experiment> {
  if (file.size > MOST_PROJECT_BYTES) throw new Error(t("page.huge_project", { limit: MOST_PROJECT_BYTES / 1e6 }));
  return parse(await file.text(), t("page.damaged_project"));
}
