// Shows the view that the address names, and passes puzzles between the views.

import { startGrading } from "./grade.js";
import { play, startPlaying } from "./play.js";
import { showSteps, startStepping } from "./steps.js";

function showView(): void {
  const views = [...document.querySelectorAll<HTMLElement>("[data-view]")];
  const shown = views.find(view => `#${view.dataset.view}` === location.hash) ?? views[0];
  for (const view of views) view.hidden = view !== shown;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${shown.dataset.view}` ? "page" : null;
  }
  if (shown.dataset.view === "play") startPlaying();
}

function goTo(view: string): void {
  location.hash = view;
  showView();
}

startStepping();
startGrading({
  show: () => goTo("grade"),
  steps(puzzle) {
    goTo("steps");
    showSteps(puzzle);
  },
  play(puzzle, level) {
    play(puzzle, level);
    goTo("play");
  },
});
addEventListener("hashchange", showView);
showView();
