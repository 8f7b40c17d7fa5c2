# A published puzzle that turns out to be flawed: its clues allow six solutions.
# `oddball clues` shows them, and that the second clue adds nothing.
# Three yes/no questions settle which is meant.
version: 1
title: Goblins, ogres and a giant
puzzle:
  kind: logic
  categories:
    name: [Opi, Rido, Som, Sumo, Tor, Zeb]
    race: {goblin: 3, ogre: 2, giant: 1}
    weapon: {club: 3, staff: 2, sling: 1}
  clues:
    - no goblin is staff and Tor is not staff
    - different weapon (ogre)
    - some goblin is sling
    - Som is not ogre and Som is staff
    - Opi is not club and Opi is not goblin
    - different weapon (Tor, Zeb)
limit: 3
strategy:
  ask: Rido is an ogre
  yes:
    ask: Tor uses the sling
    yes: Rido is ogre and Tor is sling
    no: Rido is ogre and Zeb is sling
  no:
    ask: Sumo is an ogre
    else: {ask: Tor uses the sling, else: deduce}
