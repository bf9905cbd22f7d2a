// `ninefold/files` is a module of its own, so that apps do not download the readers of formats and the charts.

import { caller, json, parseLines } from "./calls.js";
import type { FileOptions } from "./options.js";
import type { Classified, FileRecord } from "./results.js";
import * as wasm from "./wasm/files/bindings.js";
import bytes from "./wasm/files/bytes.js";

export type { Classified, FileOptions, FileRecord };

const call = caller(wasm, bytes);
/** The module holds the file twice for a moment, and phones give it about a gigabyte. */
const MOST_MEBIBYTES = 256;

/** The records and the report of a list, from the text or the bytes of its file. */
export function classify_file(contents: string | Uint8Array | ArrayBuffer, options: FileOptions = {}): Classified {
  const file = bytesOf(contents);
  if (file.length > MOST_MEBIBYTES * 2 ** 20) {
    throw new RangeError(
      `the list has over ${MOST_MEBIBYTES} MiB; split it, compress it with gzip, or use the command`,
    );
  }
  const records: FileRecord[] = [];
  const { on_batch = (batch: FileRecord[]) => batch.forEach(record => records.push(record)), ...others } = options;
  // Text has been decoded already.
  if (typeof contents === "string") delete others.encoding;
  const take = (lines: string) => on_batch(parseLines(lines));
  const [report, html] = call(() => wasm.classify_file(file, json(others), take));
  return { records, report: JSON.parse(report), html };
}

function bytesOf(contents: unknown): Uint8Array {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  if (ArrayBuffer.isView(contents)) return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  throw new TypeError("classify_file takes text or bytes; for a File, give it `await file.arrayBuffer()`");
}
