// The panes that draw the strategy: as a tree, as the explorer's page, and as a numbered key.

import { micromark } from 'micromark';

import { button, byId, type Child, counted, fill, h, showSvg } from '../dom';
import { Engine, ifRefused } from '../engine';
import { damageOf, findingList, hasFix, remark } from '../findings';
import type { Drawn, Picture, Report } from '../protocol';
import { whenShown } from '../tabs';
import { workspace } from '../workspace';

/** A tree starts folded to what the eye can take in. */
const FIRST_BOXES = 120;
/** Beyond these, drawing would hold up the page. */
const MOST_BOXES = 3000;
const MOST_CASES_TO_WALK = 50_000;
const MOST_PAGE_CHARACTERS = 10_000_000;

let boxes = FIRST_BOXES;

/** Keeps a pane drawn. Returns the function that draws it again. */
function keepDrawn(view: string, picture: () => Picture, show: (text: string) => Child): () => void {
  const [engine, pane] = [new Engine(), byId(view)];
  let latest: Report | undefined;
  const settle = (state: 'drawn' | 'stale' | 'empty', ...words: Child[]) => {
    pane.dataset.state = state === 'stale' && pane.dataset.state === 'empty' ? 'empty' : state;
    fill(byId(`${view}-remark`), ...words);
    pane.querySelector('.print')?.toggleAttribute('disabled', state !== 'drawn');
  };
  const draw = (): void => {
    engine.cancel();
    if (!latest) return;
    const { verdict, cases = 0 } = latest.figures;
    if (verdict === 'invalid') return settle('empty', 'This is drawn once the errors in the file are mended.');
    if (view === 'walk' && cases > MOST_CASES_TO_WALK) return settle('empty', TOO_LARGE);
    settle('stale');
    const drawn = ({ text, folded }: Drawn) => {
      const trouble = show(text);
      pane.classList.toggle('folded', folded !== null);
      if (trouble || !folded) return settle(trouble ? 'empty' : 'drawn', trouble);
      const unfold = () => {
        boxes = Math.min(MOST_BOXES, Math.max(3 * boxes, folded.deeper));
        draw();
      };
      const rest =
        view === 'tree' && folded.deeper <= MOST_BOXES
          ? button('Show more', unfold, 'inline')
          : 'Download has all of it.';
      settle('drawn', `Folded below ${counted(folded.depth, 'question')}. `, rest);
    };
    const refused = ifRefused((findings) => settle('empty', findingList(findings)));
    engine.ask('render', picture(), workspace.project).then(drawn, refused);
  };
  workspace.on('opened', () => {
    engine.cancel();
    latest = undefined;
    settle('empty');
  });
  workspace.on('edited', () => {
    engine.cancel();
    latest = undefined;
    settle('stale');
  });
  workspace.on('unchecked', () => settle('empty', 'This is drawn once the file is checked.'));
  whenShown(view, (report) => {
    latest = report;
    draw();
  });
  return draw;
}

const TOO_LARGE = 'This is too large to walk here. Download has the same page as a file of its own.';

const isOn = (id: string) => byId<HTMLInputElement>(id).checked;

/** The choices in the Tree tab, which downloads follow too. */
export const treeOptions = () => ({ down: isOn('down'), blank: isOn('blank') });

function startTree(): void {
  const [image, frame] = [byId<HTMLImageElement>('picture'), byId('picture-frame')];
  let zoom: number | undefined;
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
  const picture = (): Picture => ({ format: 'svg', boxes, ...treeOptions() });
  byId('down').onchange = byId('blank').onchange = keepDrawn('tree', picture, (svg) => void showSvg(image, svg));
}

/** The playground has the title and the verdict already, and a phone has no room for them twice. */
const NO_HEADING = '<style>h1, #verdict { display: none }</style>';

function startWalk(): void {
  const frame = () => byId<HTMLIFrameElement>('explorer');
  addEventListener('message', ({ source, data }: MessageEvent<{ walk: string }>) => {
    const isCurrent = source === frame().contentWindow && byId('walk').dataset.state !== 'empty';
    if (isCurrent) workspace.move({ walk: data.walk });
  });
  const show = (page: string) => {
    if (page.length > MOST_PAGE_CHARACTERS) return TOO_LARGE;
    // A new frame adds no entry to the history, as a new page in the old one would.
    frame().replaceWith(
      Object.assign(frame().cloneNode(), { srcdoc: page + NO_HEADING, name: workspace.state.walk ?? '' }),
    );
  };
  keepDrawn('walk', () => ({ format: 'html' }), show);
}

/** The library escapes the user's text, and micromark lets no HTML through. The comments are for `import`. */
function showKey(article: HTMLElement, key: string): HTMLElement {
  article.innerHTML = micromark(key.replace(/^<!--.*-->$/gm, ''));
  return article;
}

/** On paper nothing is folded, and a large tree goes on from page to page. */
function startPrinting(): void {
  const [engine, printout] = [new Engine(), byId('printout')];
  const printWhole = async (picture: Picture) => {
    const { text, pages } = await engine.ask('render', picture, workspace.project);
    const images = pages?.map((page) => showSvg(h('img', { alt: '' }), page));
    await Promise.all(images?.map((image) => image.decode()) ?? []);
    fill(printout, ...(images ?? [showKey(h('article', { className: 'key' }), text)]));
    print();
  };
  const refused = ifRefused((findings) => remark(findingList(findings)));
  byId('print-tree').onclick = () => void printWhole({ format: 'pages', ...treeOptions() }).catch(refused);
  byId('print-key').onclick = () => void printWhole({ format: 'markdown' }).catch(refused);
  addEventListener('keydown', (event) => {
    const own = document.querySelector<HTMLElement>('main > section:not([hidden]) .print');
    if (!own || event.key !== 'p' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    own.click();
  });
  // Not once it is printed: on a phone, that is reported before the page has been laid out.
  for (const event of ['opened', 'edited', 'moved'] as const)
    workspace.on(event, () => (engine.cancel(), fill(printout)));
  byId('tree').addEventListener('change', () => fill(printout));
}

export function startPictures(): void {
  startTree();
  startWalk();
  startPrinting();
  keepDrawn(
    'key',
    () => ({ format: 'markdown', boxes: MOST_BOXES }),
    (key) => void showKey(byId('key-text'), key),
  );
  // A key means little until these are settled, and on a phone the report is in another tab.
  whenShown('key', (report) => {
    fill(byId('key-damage'), damageOf(report));
    fill(byId('key-fixes'), findingList(report.findings.filter(hasFix)));
  });
  for (const event of ['opened', 'edited'] as const)
    workspace.on(event, () => ['key-damage', 'key-fixes'].forEach((id) => fill(byId(id))));
  byId('best-key').onclick = () => workspace.emit('solve', true);
}
