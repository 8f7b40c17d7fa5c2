// Why nothing is better: a certificate, checked and drawn below the result of Solve.

import { saving } from '../disk';
import { byId, capital, type Child, counted, figure, h } from '../dom';
import { withFile } from '../project';
import type { Certified, Commands } from '../protocol';
import { workspace } from '../workspace';
import { Job } from './job';

const job = new Job('argument', () => byId('argument-result').scrollIntoView({ block: 'nearest' }), 'solve');

function show({ claim, yours, picture, certificate }: Certified): Child[] {
  return [
    h('h3', { className: picture ? 'good' : 'bad' }, `${capital(claim)}.`),
    // A certificate of our own is for the puzzle alone.
    certificate === undefined && yours !== null && h('p', {}, `${capital(yours)}.`),
    picture && figure(picture.text, 'The argument as a tree: each first question leaves too much to do.'),
    picture?.folded && h('p', { className: 'note' }, `Folded below ${counted(picture.folded.depth, 'question')}.`),
    h(
      'div',
      { className: 'row' },
      picture && saving('Save the picture', '-why.svg', picture.text),
      certificate !== undefined && saving('Save the certificate', '-why.jsonl', certificate),
    ),
  ];
}

export const clearArgument = (): void => job.clear();

export function showWhy(asked: Commands['why'][0]): void {
  job.run('why', asked, () => 'Finding the argument.', show);
}

export function startArguments(): void {
  workspace.on('edited', clearArgument);
  workspace.on('certify', ([certificate, bytes]) => {
    workspace.move({ view: 'solve' });
    const project = withFile(workspace.project, certificate, bytes);
    job.run('certify', { certificate }, () => 'Replaying the certificate.', show, { project });
  });
}
