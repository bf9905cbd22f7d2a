import type { PuzzleRecord } from "./results.js";

const ARRAY = -(2 ** 31);

/** The records of a batch. `rust/packed.rs` describes its form. */
export function unpack(count: number, constantsJson: string, codes: Int32Array): PuzzleRecord[] {
  const constants = JSON.parse(`[${constantsJson}]`);
  const names: string[] = constants[0];
  // A copy has room for all its fields from the start. Only a record with an error has that field.
  const blank = JSON.parse(`{${names.filter(name => name !== "error").map(name => `${JSON.stringify(name)}:null`)}}`);
  const records = Array.from({ length: count }, () => ({ ...blank }));
  let place = 0;
  const next = (): unknown => {
    const code = codes[place++];
    if (code !== ARRAY) return code < 0 ? constants[-code] : code;
    const items = new Array(codes[place++]);
    for (let item = 0; item < items.length; item++) items[item] = constants[-codes[place++]];
    return items;
  };
  for (const name of names) {
    for (const record of records) {
      const value = next();
      if (value !== null) record[name] = value;
    }
  }
  return records;
}
