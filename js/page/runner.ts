import { button, byId, make } from "./dom.js";
import type { Jobs, Reply } from "./worker.js";

/** A job that ends sooner shows no sign of being at work, so that the page does not flicker. */
const PATIENCE_MS = 200;

/** Runs one job at a time in a worker, and shows its progress or its error, with a button to stop it. */
export class Runner {
  #worker?: Worker;
  /** Ends the job that is at work, if there is one. */
  #abandon?: () => void;
  readonly #message = make("p", { role: "status" });
  readonly #stop = button("Stop", () => this.cancel("Stopped."));

  constructor(statusId: string) {
    this.#stop.hidden = true;
    byId(statusId).append(this.#message, this.#stop);
  }

  say(text: string, isError = false): void {
    this.#message.textContent = text;
    this.#message.className = isError ? "bad" : "";
  }

  get said(): string {
    return this.#message.textContent;
  }

  cancel(reason = ""): void {
    this.#abandon?.();
    this.say(reason);
  }

  /** The job's result, or undefined if it fails, is stopped, or gives way to a later one. */
  run<Name extends keyof Jobs>(
    name: Name,
    ...args: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>> | undefined> {
    this.cancel();
    const worker = (this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    return new Promise(resolve => {
      const showWork = () => {
        this.#stop.hidden = false;
        this.say(this.#message.textContent || "Working…");
      };
      const timer = setTimeout(showWork, PATIENCE_MS);
      const end = (result?: unknown, error = "") => {
        clearTimeout(timer);
        this.#abandon = undefined;
        this.#stop.hidden = true;
        this.say(error && `Sorry: ${error}`, true);
        resolve(result as Awaited<ReturnType<Jobs[Name]>>);
      };
      const discard = (error?: string) => {
        worker.onmessage = null;
        worker.terminate();
        this.#worker = undefined;
        end(undefined, error);
      };
      this.#abandon = discard;
      worker.onerror = () => discard("the engine could not be loaded; reload the page");
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("result" in data) end(data.result);
        else if ("error" in data) end(undefined, data.error);
        else if (!this.#stop.hidden) this.say(`Working… ${data.done.toLocaleString("en")} so far`);
      };
      worker.postMessage([name, args]);
    });
  }
}
