// Making elements. Text only ever becomes text nodes, so nothing from a file or a link can become markup.

export type Child = Node | string | false | null | undefined;

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<Omit<HTMLElementTagNameMap[K], 'innerHTML' | 'outerHTML'>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

export function fill<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(...children.filter((child) => typeof child === 'string' || child instanceof Node));
  return element;
}

export const button = (label: string, onclick: () => void, className = ''): HTMLButtonElement =>
  h('button', { type: 'button', className, onclick }, label);

/** The element of `index.html` with this id. */
export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  const element = document.getElementById(id);
  if (!element) throw new Error(`no element #${id}`);
  return element as E;
}

/** Shows a picture. In an `img`, SVG can run nothing and load nothing. */
export function showSvg(image: HTMLImageElement, svg: string): HTMLImageElement {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  return image;
}

/** A picture in a result, which it brings into view. Rather than shrink until it is illegible, it scrolls sideways. */
export function figure(svg: string, alt: string): HTMLElement {
  const image = h('img', { alt });
  image.onload = () => {
    image.style.minWidth = `${0.45 * image.naturalWidth}px`;
    image.closest('.result')?.scrollIntoView();
  };
  return h('div', { className: 'figure', tabIndex: 0 }, showSvg(image, svg));
}

export const tableOf = (headings: string[], rows: Child[][]): HTMLElement =>
  h(
    'table',
    {},
    h('tr', {}, ...headings.map((heading) => h('th', {}, heading))),
    ...rows.map((cells) => h('tr', {}, ...cells.map((cell) => h('td', {}, cell)))),
  );

/** A passing message, until it is dismissed or the next takes its place. */
export function announce(...message: Child[]): void {
  const notice = byId('notice');
  fill(
    notice,
    h('div', {}, ...message),
    button('Dismiss', () => fill(notice)),
  );
}

export const number = (value: number): string => value.toLocaleString('en', { maximumFractionDigits: 4 });

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
