/** The page's element of that id, which must be of that class. */
export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) {
    throw new Error(`the page lacks #${id}`);
  }
  return element;
}

/** Makes an element. Children that are strings become text, and are never read as HTML. */
export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {}, ...children: (Node | string)[]): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Shows a failure, or with `''` takes the last one away. */
export function tell(message: unknown): void {
  byId('message', HTMLElement).textContent = message instanceof Error ? message.message : String(message);
}

/** "street_lamp" reads "Street lamp". */
export function sentence(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/_/g, ' ');
}
