// The view that grades a puzzle or a list.

import type { FileRecord } from "ninefold";

import { button, byId, make, onSubmit } from "./dom.js";
import { fault } from "./fault.js";
import { Runner } from "./runner.js";

export interface Links {
  show(): void;
  steps(puzzle: string): void;
  play(puzzle: string, level: string): void;
}

const EXAMPLE = "......1..76...8......5...78.4.2....1..6..3...837.14............213...8..4.8.316..";
const LEVELS =
  "The grade goes by the techniques alone. The level also counts the effort, so singles that are hard to find raise it.";

const runner = new Runner("grade-status");
const results = byId("graded");

export function startGrading(links: Links): void {
  const list = byId<HTMLTextAreaElement>("list");
  const chooser = byId<HTMLInputElement>("file");
  onSubmit("grade-form", () => grade(list.value, links));
  byId("example").onclick = () => grade((list.value = EXAMPLE), links);
  byId("choose").onclick = () => chooser.click();
  const take = (files?: FileList | null) => {
    links.show();
    if (files?.length === 1) grade(files[0], links);
    else runner.say("Drop one file at a time.", true);
  };
  chooser.onchange = () => {
    if (chooser.files?.length) take(chooser.files);
    // The same file may be chosen again.
    chooser.value = "";
  };
  takeDrops(document, take);
  // A file that is dropped on the report would otherwise open in its frame.
  results.addEventListener(
    "load",
    ({ target }) => takeDrops((target as HTMLIFrameElement).contentDocument!, take),
    true,
  );
}

function takeDrops(page: Document, take: (files?: FileList) => void): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    page.addEventListener(type, event => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files);
    });
  }
}

async function grade(list: File | string, links: Links, column?: string): Promise<void> {
  results.replaceChildren();
  byId("column-form").hidden = true;
  const graded = await runner.run("grade", list, column);
  if (!graded) {
    byId("column-form").hidden = !runner.said.includes("column");
    return onSubmit("column-form", () => grade(list, links, byId<HTMLInputElement>("column").value));
  }
  const { first, report, html = "" } = graded;
  const damaged = report.status.malformed ?? 0;
  const read = [counted(report.records - damaged, "puzzle")];
  if (damaged) read.push(counted(damaged, "damaged line"));
  if (report.run.skipped) read.push(`${counted(report.run.skipped, "line")} of other text`);
  runner.say(`Read ${new Intl.ListFormat("en").format(read)} from ${first[0].file}.`);
  if (report.records === 1) return results.append(...card(first[0], links));
  const title = first.length < report.records ? `The first ${first.length}` : "Each puzzle";
  results.append(make("h2", {}, title), make("p", { className: "muted" }, LEVELS), table(first, links), frame(html));
}

function counted(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function minutes(seconds: number): string {
  return `${Math.max(1, Math.round(seconds / 60))} min`;
}

function facts(record: FileRecord): Record<"level" | "grade" | "hardest" | "effort" | "er", string> {
  return {
    level: record.level ?? "",
    grade: record.grade ?? record.status,
    hardest: record.hardest ?? "none",
    effort: minutes(record.effort ?? 0),
    er: record.er?.toFixed(1) ?? "",
  };
}

function actions({ puzzle, level }: FileRecord, links: Links): HTMLElement[] {
  const steps = button("Steps", () => links.steps(puzzle!));
  // The board has no place for a puzzle that is given as pencil marks.
  return puzzle!.length === 81 ? [steps, button("Play", () => links.play(puzzle!, level ?? ""))] : [steps];
}

function card(record: FileRecord, links: Links): HTMLElement[] {
  const why = fault(record);
  if (why) return [make("p", { className: "bad" }, why)];
  const { level, grade, hardest, effort, er } = facts(record);
  const rows = [
    ["Grade", grade],
    ["Hardest technique", hardest],
    ["Techniques", record.used?.join(", ") || "none"],
    ["Effort", `About ${effort} for a practised player`],
    [
      "Sudoku Explainer",
      `ER ${er} (hardest step), EP ${record.ep?.toFixed(1)} (to the first digit), ED ${record.ed?.toFixed(1)} (first step)`,
    ],
    ["Clues", String(record.clues)],
  ];
  return [
    make("h2", {}, `Level: ${level}`),
    make("p", { className: "muted" }, LEVELS),
    make("dl", {}, ...rows.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)])),
    make("div", { className: "buttons" }, ...actions(record, links)),
  ];
}

function table(records: FileRecord[], links: Links): HTMLElement {
  const row = (record: FileRecord) => {
    const line = make("td", {}, String(record.line));
    const why = fault(record);
    if (why) return make("tr", {}, line, make("td", { colSpan: 6, className: "bad" }, why));
    const { level, grade, hardest, effort, er } = facts(record);
    const cells = [level, er, effort, grade, hardest].map(text => make("td", {}, text));
    return make("tr", {}, line, ...cells, make("td", {}, ...actions(record, links).flatMap(it => [it, " "])));
  };
  const names = ["Line", "Level", "ER", "Effort", "Grade", "Hardest technique", "Open"];
  const head = make("thead", {}, make("tr", {}, ...names.map(name => make("th", { scope: "col" }, name))));
  return make("div", { className: "scroll" }, make("table", {}, head, make("tbody", {}, ...records.map(row))));
}

/** The report as the command draws it, as high as its content. */
function frame(html: string): HTMLElement {
  const frame = make("iframe", { title: "Report", srcdoc: html });
  frame.setAttribute("sandbox", "allow-same-origin");
  frame.onload = () => {
    const { body } = frame.contentDocument!;
    body.style.padding = "0";
    new ResizeObserver(() => (frame.style.height = `${body.scrollHeight + 32}px`)).observe(body);
  };
  return frame;
}
