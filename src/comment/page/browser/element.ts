/** What is false, null or empty is left out, so that `condition && child` reads well. */
export type Child = Node | string | false | null | undefined;

type Attributes = Record<string, string | number | boolean>;

function fill<E extends Element>(node: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) node.setAttribute(name, value === true ? '' : String(value));
  }
  for (const child of children) if (child) node.append(child);
  return node;
}

/** The page's only way to make markup. A string always becomes a text node. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function shape(tag: 'svg' | 'path', attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** Plain text in which only `code spans` are markup. */
export function prose(text: string): Child[] {
  return text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? element('code', {}, part) : part));
}

/** One item of a `dl`. */
export function fact(name: string, ...content: Child[]): HTMLElement {
  return element('div', {}, element('dt', {}, name), element('dd', {}, ...content));
}

/** A section's title, with the count of what it lists. */
export function heading(text: string, tally: string): HTMLElement {
  const status = element('p', { class: 'hint', role: 'status' }, tally);
  return element('div', { class: 'heading' }, element('div', {}, element('h2', {}, text), status));
}

export function select(
  label: string,
  texts: string[],
  choose: (index: number) => void,
): [HTMLElement, HTMLSelectElement] {
  const control = element('select', { 'aria-label': label });
  for (const text of texts) control.append(element('option', {}, text));
  control.addEventListener('change', () => choose(control.selectedIndex));
  return [element('label', { class: 'field' }, element('span', {}, label), control), control];
}

/** Draws a few items at a time, since thousands would make every keystroke slow. Focus follows to the first new one. */
export function paged<T>(
  items: T[],
  sizes: { first: number; next: number },
  name: string,
  draw: (item: T, index: number) => HTMLElement,
): HTMLElement[] {
  const holder = element('div', { class: `paged ${name.replaceAll(' ', '-')}` });
  const more = element('button', { type: 'button', class: 'more' });
  function extend(): HTMLElement | undefined {
    const from = holder.childElementCount;
    const drawn = items
      .slice(from, from + (from === 0 ? sizes.first : sizes.next))
      .map((item, i) => draw(item, from + i));
    holder.append(...drawn);
    const left = items.length - holder.childElementCount;
    more.hidden = left === 0;
    more.textContent = `Show more ${name} (${left.toLocaleString('en')} left)`;
    return drawn[0];
  }
  more.addEventListener('click', () => {
    const first = extend();
    (first?.querySelector<HTMLElement>('summary, [tabindex="0"]') ?? first)?.focus();
  });
  extend();
  return [holder, more];
}
