// The panes that draw the strategy as a tree, and as a page to walk.

import { button, byId, h, showSvg } from '../dom';
import { workspace } from '../workspace';
import { foldedAt, isOn, keepDrawn, MOST_BOXES, printable } from './drawn';

/** A tree starts folded to what the eye can take in. */
const FIRST_BOXES = 120;
const MOST_CASES_TO_WALK = 50_000;
const MOST_PAGE_CHARACTERS = 10_000_000;

const TOO_LARGE = {
  isEmpty: true,
  words: ['This is too large to walk here. Download has the same page as a file of its own.'],
};

/** The choices in the Tree tab, which downloads follow too. */
export const treeOptions = () => ({ down: isOn('down'), blank: isOn('blank') });

function startTree(): void {
  const [image, frame] = [byId<HTMLImageElement>('picture'), byId('picture-frame')];
  let zoom: number | undefined;
  let boxes = FIRST_BOXES;
  const fitting = () => Math.min(1.15, frame.clientWidth / image.naturalWidth);
  // Until the user zooms, it fills the width, as far as the text stays legible.
  const scale = () => zoom ?? Math.max(0.42, fitting());
  const resize = () => (image.style.width = `${Math.floor(image.naturalWidth * scale())}px`);
  const zoomTo = (next: number) => {
    const [ratio, x, y] = [next / scale(), frame.clientWidth / 2, frame.clientHeight / 2];
    const [left, top] = [(frame.scrollLeft + x) * ratio - x, (frame.scrollTop + y) * ratio - y];
    zoom = next;
    resize();
    frame.scrollTo(left, top);
  };
  image.onload = resize;
  new ResizeObserver(resize).observe(frame);
  byId('closer').onclick = () => zoomTo(Math.min(4, scale() * 1.25));
  byId('further').onclick = () => zoomTo(Math.max(0.02, scale() / 1.25));
  byId('fit').onclick = () => zoomTo(Math.min(fitting(), frame.clientHeight / image.naturalHeight));
  workspace.on('opened', () => ([zoom, boxes] = [undefined, FIRST_BOXES]));
  const draw = keepDrawn('tree', async (engine) => {
    const { text, folded } = await engine.ask('render', { format: 'svg', boxes, ...treeOptions() }, workspace.project);
    showSvg(image, text);
    if (!folded || folded.deeper > MOST_BOXES) return foldedAt(folded);
    const unfold = () => {
      boxes = Math.min(MOST_BOXES, Math.max(3 * boxes, folded.deeper));
      draw();
    };
    return foldedAt(folded, button('Show more', unfold, 'inline'));
  });
  byId('down').onchange = byId('blank').onchange = draw;
  printable('tree', async (engine) => {
    const { pages = [] } = await engine.ask('render', { format: 'pages', ...treeOptions() }, workspace.project);
    const images = pages.map((page) => showSvg(h('img', { alt: '' }), page));
    await Promise.all(images.map((image) => image.decode()));
    return images;
  });
}

/** The playground has the title and the verdict already, and a phone has no room for them twice. */
const NO_HEADING = '<style>h1, #verdict { display: none }</style>';

function startWalk(): void {
  const frame = () => byId<HTMLIFrameElement>('explorer');
  addEventListener('message', ({ source, data }: MessageEvent<{ walk: string }>) => {
    const isCurrent = source === frame().contentWindow && byId('walk').dataset.state !== 'empty';
    if (isCurrent) workspace.move({ walk: data.walk });
  });
  workspace.on('opened', () => (byId<HTMLInputElement>('any-order').checked = false));
  byId('any-order').onchange = keepDrawn('walk', async (engine, { figures: { cases = 0 } }) => {
    if (cases > MOST_CASES_TO_WALK) return TOO_LARGE;
    const isMatrix = workspace.isTable && isOn('any-order');
    const { text } = await engine.ask('render', { format: isMatrix ? 'matrix' : 'html' }, workspace.project);
    if (text.length > MOST_PAGE_CHARACTERS) return TOO_LARGE;
    const srcdoc = isMatrix ? text : text + NO_HEADING;
    // A new frame adds no entry to the history, as a new page in the old one would.
    frame().replaceWith(Object.assign(frame().cloneNode(), { srcdoc, name: workspace.state.walk ?? '' }));
    return {};
  });
}

export function startPictures(): void {
  startTree();
  startWalk();
}
