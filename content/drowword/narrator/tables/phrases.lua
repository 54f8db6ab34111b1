-- The narrator's own lines, for what happens in scene after scene. Each list is told in turn.

return {
  id = "phrases",
  -- {prize} is the treasure, {keeper} the keeper in full, and {took} what was taken from them last time.
  sights = {
    "You spy {prize}. In the way is {keeper}.",
    "Here is {prize}. Here too, unluckily, is {keeper}.",
    "Your thumbs prick at {prize}. Between you and it is {keeper}.",
    "Nobody could pass {prize}, least of all with a sack. It is in the care of {keeper}.",
    "Somebody has left out {prize}. Somebody has also left {keeper}.",
    "You were born to own {prize}. This has not been explained to {keeper}.",
    "The moon picks out {prize}, and then {keeper}.",
  },
  reunions = {
    "You spy {prize}, and then {who}, who has not forgotten {took}.",
    "Beside {prize} is {who}, who knows you at once, and wants a word about {took}.",
    "You are reaching for {prize} when you meet an eye. It is {who}, late owner of {took}.",
    "Here is {prize}, and here is {who} again, still short of {took}.",
    "{who} has replaced {took} with {prize}, and has been expecting you.",
    "Your likeness is nailed to a post, on account of {took}. Under it are {who} and {prize}.",
  },
  auditions = {
    "You hear talent. It is {keeper}.",
    "Your ears go up by themselves: here is {keeper}.",
    "Better than any treasure, here is {keeper}.",
    "Round the next corner, with no audience at all, is {keeper}.",
    "The Queen would give her back teeth for {keeper}.",
  },
  fits = {
    "That is just what {who} cannot stand up to.",
    "You have {who} exactly.",
    "It might have been made for {who}.",
  },
  stretches = {
    "It is an odd way to go about it, and not a quiet one, but you have put your finger on the very thing.",
    "You have the right idea by the wrong end. With some banging, it works.",
    "Nobody has tried it that way before, and the neighbours can hear why, but you were right.",
    "That is the weak spot, sure enough, and you get at it in your own noisy fashion.",
  },
  pieces = {
    "It will not go in the sack, so you take a bit that will.",
    "You pull until something comes off.",
    "You take a sample, and mean to send for the rest.",
    "Most of it stays where it is. You are not proud.",
  },
  too_huge = {
    "{who} is paying no heed, but the prize is too huge to lift that way, and stays put for now.",
    "{who} would never notice it go, but it stays put. It weighs more than your whole family.",
    "You have {who} fooled, and both arms round the prize, which stays put.",
  },
  rallies = {
    "That brings {who} back on guard.",
    "{who} is paying attention again.",
    "So much for having {who} off guard.",
    "{who} remembers what {who} is there for.",
  },
  swaps = {
    "It is just what {who} wanted, and no questions are asked.",
    "{who} looks at what you are holding out, and then carefully at the horizon.",
    "You and {who} do business, each feeling sorry for the other.",
    "You pay for something. It is a queer feeling, and you hope that it will not get about.",
    "{who} has been wanting one of those for years, and does not ask whose it was.",
    "There is spitting, and shaking of whatever {who} has to shake.",
    "{who} drives a hard bargain, in the wrong direction.",
    "It is a fair exchange, which you have always heard is no robbery. It seems a pity.",
  },
  amends = {
    "{who} looks at the present for a long time, and supposes that bygones had better be bygones.",
    "{who} says that it is not the same, but takes it, and you are on nodding terms again.",
  },
  caught = {
    "That settles it. {who} would not now go home if you asked.",
    "{who} has stopped asking where, and started asking how long a set.",
    "That does it. {who} falls in behind you, warming up.",
  },
  pilfered = {
    "You leave {who} to the humans, a little short of something.",
    "The Queen can make do with a souvenir. {who} will miss it at the next engagement.",
    "It is a long walk with an artist. You take the portable part of {who}, and go.",
  },
  arrivals = {
    "The knowe opens, warm and smelling of roots, and {who} stoops in.",
    "You knock on a tussock. {who} is handed down, and you hear the Queen say to mind the stair.",
    "{who} looks at the hole, says that it is no worse than Thurso, and goes in.",
    "A door opens in the grass. {who} asks to be called at seven, and nobody says which seven.",
    "You post {who} into the hill, feet first, and dust your hands.",
    "There is the knowe at last, with the light coming out round the edges. {who} wipes both feet.",
    "The doorkeeper takes {who}'s coat, and gives a toadstool as a ticket.",
  },
  partings = {
    "The spell breaks. {who} goes home to bed, and will blame the ale.",
    "{who} wakes up in a field, holding hands with a thistle, and goes home by the back way.",
    "{who} remembers another engagement, and it is with a pillow.",
  },
  lullabies = {
    "The doors are just opening when you strike up the lullaby. One by one, they yawn and shut.",
    "The parish is reaching for its boots. You hum the lullaby, and it falls asleep in the left one.",
    "You get to the second verse of the lullaby just as they get to the gate. They sleep where they drop.",
  },
}
