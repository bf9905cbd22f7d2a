// What both modules need to call their WebAssembly.

interface Bindings {
  initSync(source: { module: BufferSource }): unknown;
  __wbg_reset_state(): void;
}

/**
 * Gives a function that runs a call into a module, and starts the module the first time.
 *
 * The bytes come in a string, not in a file, so that nothing has to be fetched or awaited. Vite's workers cannot await
 * an import, and a worker that does loses the messages that are sent to it meanwhile.
 */
export function caller(bindings: Bindings, bytes: string): <T>(call: () => T) => T {
  let hasStarted = false;
  return call => {
    if (!hasStarted) {
      const module = new Uint8Array(bytes.length);
      for (let place = 0; place < bytes.length; place++) module[place] = bytes.charCodeAt(place);
      bindings.initSync({ module });
      hasStarted = true;
    }
    try {
      return call();
    } catch (error) {
      // After a trap or a full stack, the module's state cannot be trusted.
      if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) bindings.__wbg_reset_state();
      throw error;
    }
  };
}

/** Options as JSON. A number that JSON lacks goes as text, so that it does not pass for a missing option. */
export function json(options: object): string {
  const isForeign = (value: unknown) => typeof value === "bigint" || (typeof value === "number" && !isFinite(value));
  return JSON.stringify(options, (_, value) => (isForeign(value) ? String(value) : value));
}

/** Each line must end in a line feed. */
export function splitLines(lines: string): string[] {
  return lines.slice(0, -1).split("\n");
}

export function parseLines<T>(lines: string): T[] {
  return JSON.parse(`[${lines.slice(0, -1).replaceAll("\n", ",")}]`);
}
