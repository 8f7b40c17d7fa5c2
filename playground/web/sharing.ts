// Downloads, and the link.

import { zipSync } from 'fflate';

import { asPng, save } from './disk';
import { button, byId, counted, fill } from './dom';
import { Engine, ifRefused } from './engine';
import { findingList } from './findings';
import { keyOptions } from './panes/key';
import { treeOptions } from './panes/pictures';
import { baseName, type Project, stem } from './project';
import type { Format } from './protocol';
import { linkTo, named } from './session';
import { workspace } from './workspace';

type Offer = [label: string, format: Format, ending: string];

const PICTURES: Offer[] = [
  ['Picture (SVG)', 'svg', '.svg'],
  ['Picture (PNG)', 'svg', '.png'],
  ['Page to walk (HTML)', 'html', '.html'],
  ['Key (Markdown)', 'markdown', '.md'],
  ['Mermaid', 'mermaid', '.mmd'],
  ['Graphviz', 'dot', '.dot'],
  ['LaTeX', 'tikz', '.tex'],
  ['Every step spelt out (YAML)', 'yaml', '-explicit.yaml'],
];
const KEYS: Offer[] = [
  ['Couplets (text)', 'couplets', '-couplets.txt'],
  ['Couplets (HTML)', 'couplets-html', '-couplets.html'],
  ['KeyBase (CSV)', 'keybase', '-keybase.csv'],
  ['Page for any order (HTML)', 'matrix', '-matrix.html'],
];
const CODE: Offer[] = [
  ['Python', 'python', '.py'],
  ['JavaScript', 'js', '.js'],
  ['C', 'c', '.c'],
  ['Rust', 'rust', '.rs'],
];

function startDownloads(): void {
  const [dialog, status, engine] = [byId<HTMLDialogElement>('downloads'), byId('download-status'), new Engine()];
  const offer = ([label, format, ending]: Offer) =>
    button(label, () => {
      const name = stem(workspace.project.main) + ending;
      const made = async ({ text }: { text: string }) => {
        const content = ending === '.png' ? await asPng(text) : text;
        if (content !== null) save(name, content);
        fill(status, content === null ? 'The picture is too large for a PNG. Take the SVG.' : `Saved ${name}.`);
      };
      fill(status, `Making ${name}…`);
      const refused = ifRefused((findings) => fill(status, findingList(findings)));
      engine
        .ask(
          'render',
          { format, ...keyOptions(), ...(['svg', 'tikz'].includes(format) && treeOptions()) },
          workspace.project,
        )
        .then(made, refused);
    });
  fill(byId('download-pictures'), ...PICTURES.map(offer));
  fill(byId('download-keys'), ...KEYS.map(offer));
  fill(byId('download-code'), ...CODE.map(offer));
  dialog.onclose = () => engine.cancel();
  const show = (whole: Project) => {
    const { main, files } = workspace.project;
    // A link can name a file anything, so no name in the archive may lead out of its folder.
    const inside = (path: string) =>
      path
        .split(/[/\\]/)
        .filter((part) => !/^\.*$|:/.test(part))
        .join('/');
    const zip = () =>
      zipSync(Object.fromEntries([...whole.files].map(([path, bytes]) => [inside(path), bytes])), { level: 0 });
    // A strategy is of no use without the files that it names.
    const isAlone = whole.files.size === 1;
    const each = [...files].map(([path, bytes]) =>
      button(path, () => save(baseName(path), bytes), isAlone && path === main ? 'primary' : ''),
    );
    const all = !isAlone && button('All together (zip)', () => save(`${stem(main)}.zip`, zip()), 'primary');
    fill(byId('download-files'), all, ...each);
    fill(status);
    dialog.showModal();
  };
  // The dialog tells late that it has closed, which must not cancel its next opening.
  const naming = new Engine();
  byId('show-downloads').onclick = () =>
    void named(naming, workspace.project).then(
      show,
      ifRefused(() => undefined),
    );
}

function startLinks(): void {
  const [field, status] = [byId<HTMLInputElement>('link'), byId('link-status')];
  const engine = new Engine();
  const share = async () => {
    const shared = await named(engine, workspace.project);
    const [address, names] = [await linkTo(shared), [...shared.files.keys()].join(' and ')];
    const others = [...workspace.project.files.keys()].filter((name) => !shared.files.has(name));
    field.value = address ?? '';
    byId('link-row').hidden = !address;
    if (!address) fill(status, 'This is too large for a link. Download the files, and send those.');
    else {
      const length =
        address.length > 4000 &&
        ` It has ${counted(address.length, 'character')}, and some mail and chat programs cut such a link short.`;
      fill(
        status,
        `The link holds all of ${names}. No server sees or stores it.`,
        others.length > 0 && ` It leaves out ${others.join(' and ')}, which the strategy does not name.`,
        length,
      );
    }
    byId('copy').textContent = 'Copy';
    byId<HTMLDialogElement>('share').showModal();
    field.select();
  };
  const copy = async () => {
    field.select();
    await navigator.clipboard.writeText(field.value);
  };
  byId('show-share').onclick = () => void share().catch(ifRefused(() => undefined));
  byId('copy').onclick = () =>
    void copy().then(
      () => (byId('copy').textContent = 'Copied'),
      () =>
        fill(status, 'The browser does not let the page copy. The link is selected, so copy it as you would any text.'),
    );
}

export function startSharing(): void {
  startDownloads();
  startLinks();
}
