export const element = <Type extends HTMLElement = HTMLElement>(id: string) =>
  document.getElementById(id) as Type;

export const onClick = (id: string, action: () => void) => element(id).addEventListener("click", action);

/** Text goes in as text, so no name from a file can become markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const press = (button: Element, isPressed: boolean) =>
  button.setAttribute("aria-pressed", String(isPressed));

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function notify(message: string, tone: "good" | "error" = "error") {
  Object.assign(element("notice"), { hidden: message === "", className: tone });
  element("notice-text").textContent = message;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const pushes = (count: number) => `${count.toLocaleString("en")} ${count === 1 ? "push" : "pushes"}`;
