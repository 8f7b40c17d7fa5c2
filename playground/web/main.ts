// The page. Each part starts listening to the workspace, and then the session opens a project in it.

import { startChecking } from './check';
import { announce, byId, fill } from './dom';
import { startEditor } from './editor';
import { firstExample, startGallery } from './gallery';
import { startHistory } from './history';
import { startOpening } from './opening';
import { startAppraisal } from './panes/appraisal';
import { startClues } from './panes/clues';
import { startFuzz } from './panes/fuzz';
import { startKey } from './panes/key';
import { startPictures } from './panes/pictures';
import { startPlay } from './panes/play';
import { startSolve } from './panes/solve';
import { startSession } from './session';
import { startSettings } from './settings';
import { startSharing } from './sharing';
import { startTables } from './tables';
import { startTabs } from './tabs';
import { openVersions } from './versions';

// The tabs come first, as the others need to know what is on show.
startTabs();
startHistory();
startEditor();
startChecking();
startPictures();
startKey();
startPlay();
startSolve();
startFuzz();
startAppraisal();
startClues();
startGallery();
startTables();
startSettings();
startOpening();
startSharing();

byId('show-help').onclick = () => byId<HTMLDialogElement>('help').showModal();
for (const dialog of document.querySelectorAll('dialog')) {
  // Only the backdrop is the dialog itself; its content fills the rest.
  dialog.onmousedown = ({ target }) => target === dialog && dialog.close();
  dialog.querySelector('.close')?.addEventListener('click', () => dialog.close());
}
addEventListener('popstate', () => void fill(byId('notice')));

if (location.protocol === 'file:') {
  announce(
    'A browser runs this page only from a web server. In its folder, run “python3 -m http.server”, and open the address that it prints.',
  );
}
// The project that opens would undo whatever was done before it.
byId('app').inert = true;
void openVersions()
  .then(() => startSession(firstExample))
  .finally(() => (byId('app').inert = false));
