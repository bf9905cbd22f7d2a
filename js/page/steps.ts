// The view that goes through a solution.

import type { Step } from "ninefold";

import { byId, figure, hasModifier, make, onSubmit } from "./dom.js";
import { fault } from "./fault.js";
import { Runner } from "./runner.js";

const runner = new Runner("steps-status");
const field = byId<HTMLTextAreaElement>("puzzle");
const jump = byId<HTMLSelectElement>("jump");
let steps: Step[] = [];
let shown = 0;

export function startStepping(): void {
  onSubmit("steps-form", () => showSteps(field.value));
  byId("back").onclick = () => show(shown - 1);
  byId("next").onclick = () => show(shown + 1);
  byId("next-hard").onclick = () => show(nextHard());
  jump.onchange = () => show(jump.selectedIndex);
  byId("path").onkeydown = event => {
    const wanted = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: steps.length - 1 }[event.key];
    if (wanted === undefined || hasModifier(event)) return;
    event.preventDefault();
    show(wanted);
  };
}

export async function showSteps(puzzle: string): Promise<void> {
  field.value = puzzle;
  byId("path").hidden = true;
  const path = await runner.run("steps", puzzle);
  if (!path) return;
  steps = path.steps;
  if (!steps.length) {
    const ofProper = path.status === "solved" ? "It is solved already." : "No technique finds a step.";
    return runner.say(fault(path) ?? ofProper, true);
  }
  const end = path.status === "solved" ? "solve it" : "lead to a grid in which no technique applies";
  runner.say(
    steps.length === 1 && path.status === "solved"
      ? "One step solves it."
      : `${steps.length} steps ${end}. Those that the solution does not need are left out.`,
  );
  jump.replaceChildren(...steps.map((step, place) => make("option", {}, `${place + 1}. ${step.name}`)));
  byId("path").hidden = false;
  show(0);
  byId("next").focus({ preventScroll: true });
  byId("path").scrollIntoView();
}

/** The place of the next step that is no single, or -1. */
function nextHard(): number {
  return steps.findIndex((step, place) => place > shown && !step.technique.endsWith("-single"));
}

function show(place: number): void {
  if (!steps[place]) return;
  shown = jump.selectedIndex = place;
  byId("step").replaceChildren(figure(`Step ${place + 1} of ${steps.length}: ${steps[place].name}`, steps[place]));
  // A button that is truly disabled would lose the focus, and with it the arrow keys.
  byId("back").ariaDisabled = String(place === 0);
  byId("next").ariaDisabled = String(place === steps.length - 1);
  byId("next-hard").ariaDisabled = String(nextHard() < 0);
}
