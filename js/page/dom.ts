// Making and finding elements. Text is only ever set as text.

import type { Step } from "ninefold";

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return make("button", { type: "button", onclick }, label);
}

export function onSubmit(id: string, act: () => void): void {
  byId(id).onsubmit = event => {
    event.preventDefault();
    act();
  };
}

export function hasModifier(event: KeyboardEvent): boolean {
  return event.altKey || event.ctrlKey || event.metaKey;
}

export function figure(
  heading: string,
  step: Partial<Pick<Step, "svg" | "sentence" | "assumes_uniqueness">>,
): HTMLElement {
  const src = `data:image/svg+xml,${encodeURIComponent(step.svg ?? "")}`;
  const caption = make("figcaption", {}, make("h3", {}, heading), make("p", {}, step.sentence ?? ""));
  if (step.assumes_uniqueness) caption.append(make("p", { className: "muted" }, "This assumes one solution."));
  return make("figure", {}, caption, make("img", { src, alt: "The grid, with the step marked" }));
}
