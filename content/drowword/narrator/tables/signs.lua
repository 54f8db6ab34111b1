-- Omens of dawn, the hue and cry, and the oracle's answers.

local drowword = require("drowword")

local omens = drowword:table({
  id = "omens",
  name = "Omens of dawn",
  repeats = false,
  "A cockerel clears its throat, over towards Holm.",
  "Your toes have gone grey, and click on the flagstones.",
  "The Merry Dancers gather up their skirts and leave the sky.",
  "There is a line along the east like the light under a door.",
  "Smoke goes up from one lum. Some dreadful person is making porridge.",
  "A laverock goes up in the dark to see if it is time, and does not come down.",
  "You find a peedie patch of lichen on your elbow.",
  "The selkies are putting their skins back on, and looking for their other flipper.",
  "The Old Man of Hoy has a touch of pink on his head. He stayed out late once, too.",
  "The Yetnasteen, which goes down to the loch for a drink, is hurrying back to its field.",
  "A milk pail clanks, a long way off, like the crack of doom.",
  "The stars are being taken in, one at a time, like washing.",
  "Your shadow has turned up early, and is pointing west.",
  "You yawn, and a little gravel comes out.",
})

local hunts = drowword:table({
  id = "hunts",
  name = "The hue and cry",
  repeats = false,
  "Every door opens at once. They have graips, they have flails, and one has brought the big Bible.",
  "The Uppies and the Doonies have made common cause for the first time in history, and you are the ba'.",
  "The kirk bell goes, and the parish turns out in its nightshirts with all the iron that it owns.",
  "They have sent for the howdie wife. She delivered every one of them, and she is not afraid of you.",
  "The lifeboat crew arrive, overland, with the lifeboat.",
  "They have formed a committee. Worse, it has finished meeting.",
  "Every dog in the parish has been let off, and they have clearly discussed this beforehand.",
  "The Territorials have waited years for an invasion, and you will have to do.",
  "The Women's Rural has been told. It is putting down its knitting.",
  "Somebody has lit the beacon that was meant for Napoleon, and everyone has come who was meant to.",
})

local oracle = drowword:table({
  id = "oracle",
  name = "The oracle",
  repeats = false,
  "Yes, and more than you bargained for.",
  "Yes. Any bairn could have told you.",
  "Yes, as sure as wind.",
  "Yes, and it always has been.",
  "Yes, but not for long.",
  "Yes, but somebody's aunt knows.",
  "No, but there is something nearly as good.",
  "No, but it would not take much.",
  "No. Not since the herring left.",
  "No, buddo.",
  "No, no more than there are forests in Sanday.",
  "No, and it is worse than that.",
})

return { omens = omens, hunts = hunts, oracle = oracle }
