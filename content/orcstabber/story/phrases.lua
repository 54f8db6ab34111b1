-- Turns of phrase. They take no chance: a campaign starts somewhere in each list, and its champions step through it.

local orcstabber = require("orcstabber")
local register = require("register")

local phrases = {}

---@param id string
---@param step fun(champion: table): integer How far a champion, present or past, has moved through the list.
---@param lines string[]
local function define(id, step, lines)
  local spec = { id = id }
  for at, text in ipairs(lines) do
    spec[at] = { id = ("%s_%d"):format(id, at), text = text }
  end
  local list = orcstabber:list(spec)

  ---@param state table
  ---@param offset? integer
  ---@return string
  phrases[id] = function(state, offset)
    local earlier = register.earlier(state)
    local first = earlier[1] or state
    local at = first.name:byte(-1) + #(first.background.text or "") + #(first.motive.text or "") + step(state)
    for _, champion in ipairs(earlier) do
      at = at + step(champion) + 1
    end
    return list[(at + (offset or 0)) % #list + 1].text
  end
end

---@param field string
---@return fun(champion: table): integer
local function by(field)
  return function(champion)
    return champion[field]
  end
end

---@return integer
local function once_a_champion()
  return 0
end

---The second orc keeps its pastime when the first is killed, and the next chamber's orcs have others.
---@param champion table
---@return integer
local function by_orc(champion)
  return 2 * champion.depth + champion.kills
end

define("pastimes", by_orc, {
  "halfway through a sandwich",
  "existing, flagrantly",
  "sharpening something, in fairness",
  "writing to the council about the damp",
  "darning a sock",
  "who had been told it was next week",
  "holding one end of a wardrobe",
  "practising a scowl",
  "two days from retirement",
  "watering a fern",
  "reading a pamphlet about you",
  "who asks if you have an appointment",
  "just back from a funeral",
  "counting to ten, slowly",
  "wearing the last champion's hat",
  "on a break",
  "who has clearly been looking forward to this",
  "humming the only tune you like",
  "looking for the other boot",
  "covering for a friend",
  "carrying a full bowl of soup",
  "who voted against all this",
  "up a stepladder",
  "learning your language, and eager to try it",
  "stuck on seven across",
  "collecting for something",
  "who only came in to read the meter",
  "in a paper hat, with one candle still to light",
  "holding the other end of a wardrobe",
  "who takes you for the plumber",
  "rehearsing a proposal",
  "on the first day of a new job",
  "trying to fold a map",
  "who has a cousin upstairs, and wonders if you have met",
  "airing a mattress",
  "with a mouthful of pins",
  "who has done a course on this",
  "labelling jam",
  "waiting in for a parcel",
  "who has just got the baby off to sleep",
  "oiling a hinge that was bothering everyone",
  "festering, but only part time",
  "on the last chapter of a mystery",
  "who would like to see some identification",
  "doing the exercises that the clinic gave it",
  "returning a borrowed axe",
  "who has you in the office sweepstake",
  "mopping the bit that you have just walked on",
  "tuning something with one string",
  "who sighs, and takes off its glasses",
  "measuring for shelves",
  "composing a strongly worded ballad",
  "who was here first",
  "feeding a very old bat",
  "in its good trousers",
  "who has been expecting someone bigger",
  "pricing things for a jumble sale",
  "menacing the realm from a deckchair",
  "who says that it is not what it looks like, and it is knitting",
  "taking the minutes",
  "late for choir",
})

define("mischief", by_orc, {
  "who wants to know if that is a real sword",
  "drawing a horse from hearsay",
  "who is five and three quarters",
  "hiding, with both feet showing",
  "who has been told not to talk to champions",
  "who has a loose tusk, and will show you",
  "playing champions, and cross at having to be the champion",
  "who asks why, and then asks why again",
  "in charge of a snail",
  "who would like to know what the sky is for",
  "wearing a saucepan, for safety",
  "waiting to be collected",
  "who offers you the wet half of a biscuit",
})

define("deaths", by("kills"), {
  "It dies looking less surprised than you had hoped.",
  "It dies. The Queen's light spreads by about a yard.",
  "It says something in Orcish, and dies. It sounded like an address.",
  "It dies, and the realm is that much safer, presumably.",
  "It sits down, sighs, and becomes a statistic.",
  "It dies exactly as in the training diagram.",
  "It dies. Somewhere a kettle goes on boiling.",
  "It dies, having first put down what it was holding.",
  "It dies. You say the prayer, or the half that you remember.",
  "It falls over. History will record that it started this.",
  "It dies, trying not to get any on the rug.",
  "It dies in a way that will be much improved in the tapestry.",
  "It looks at the sword, and then at you, as a teacher might.",
  "It dies. You wait to feel something, and feel your feet.",
  "It dies, leaving a gap in the rota.",
  "It dies. The Herald will make it twelve feet tall.",
  "It dies in the middle of what was probably a good point.",
  "It dies, and house prices rise very slightly overhead.",
  "It hands you its keys, from habit, and dies.",
  "It dies. That is the great war won again.",
  "It dies without once mentioning the Dark Lord.",
  "It dies. The blood is the same colour, which the briefing left out.",
  "It checks the time, for the form, and dies.",
  "It dies, and a library book begins to be overdue.",
  "It dies. You had a remark prepared, but the moment goes.",
  "It dies facing away from you, on purpose.",
  "It dies. In a thousand years this will be a public holiday.",
  "It asks you to tell somebody something. You nod, in the wrong language.",
  "It dies, which proves the policy right.",
  "It dies. The echo takes rather longer.",
  "It is liberated.",
  "It dies with its boots on. They are nicer than yours.",
  "It dies, and is at once the subject of a misleading chart.",
  "It dies. Nobody claps.",
  "It says 'Ow', which is the same in both languages.",
  "It dies, and something under the table starts to whine.",
  "It dies. You tick the box, and there is another box.",
})

define("misses", by("moves"), {
  "You miss. The orc shows you how it is done.",
  "The orc stabs you, which nobody mentioned it could do.",
  "You stab the wall. The orc is more selective.",
  "You are still announcing yourself when it hits you.",
  "The sacred oil has got onto the grip.",
  "You lunge, heroically, onto its knife.",
  "It has met champions before.",
  "The training dummy always stayed where it was.",
  "It apologizes, and stabs you.",
  "You have the Queen on your side. It has a shovel.",
  "You feint left. So does it, with more follow-through.",
  "Your cloak, which looked so well in the parade, gets involved.",
  "It defends itself, in clear breach of the Strictures.",
  "You shut your eyes for the blow, and so miss both of them.",
  "The ceiling is lower than your technique.",
  "It points behind you. You cannot believe that this worked.",
  "You find a gap in its guard, and it finds one in you.",
})

define("harmless_misses", by("moves"), {
  "You miss. Nothing is hurt but the legend.",
  "You miss, and it is polite enough not to have noticed.",
  "You hit a notice about running in the corridors.",
  "You miss by a margin that the ballad will call a warning.",
  "You miss. It asks if you would like another go.",
})

define("sneaks", by("moves"), {
  "You pass behind them like a change in policy.",
  "You walk through carrying a clipboard.",
  "You edge along the wall. If they see you, they have decided that it is not their department.",
  "You get by on your hands and knees, in a pose that the statue will not use.",
  "You wait until they are looking at something that you have broken earlier.",
  "You say 'Evening', and keep walking.",
  "You go by under a dust sheet, a foot at a time.",
})

define("squeezes", by("moves"), {
  "You get past, but there is a narrow bit.",
  "You get past, by way of a pipe with a bend in it.",
  "You get past. Not everything that you were carrying agrees to come quietly.",
  "You get past, once you have thrown something for them to go and look at.",
  "You get past, over a wall with a decorative top.",
})

define("blunders", by("moves"), {
  "Sacred oil, it turns out, can be smelled from some way off.",
  "You hide behind what proves to be an orc.",
  "Your medals jingle. You were given them in advance.",
  "You are doing very well until you hold the door for one of them.",
  "The Queen's light, which you are spreading, gives you away.",
})

define("quiet", by("depth"), {
  "No orcs.",
  "No orcs, though one of the chairs is warm.",
  "No orcs. You claim the place for the Queen, quietly.",
  "No orcs. A note says BACK IN 5 MINS.",
  "No orcs. You report a decisive victory.",
  "No orcs, and a door just closing.",
  "No orcs. You have drawn your sword for nothing, and it is fiddly to put back.",
  "No orcs. It is early closing.",
  "No orcs, which your briefing says is typical of their cunning.",
  "No orcs. Somebody has left a light on for you.",
  "No orcs. They seem to have had a warning.",
  "No orcs. It is surprisingly lonely.",
  "No orcs. You stab the air a little, to keep warm.",
})

define("meals", by("depth"), {
  "You eat a Ration without looking at it.",
  "You say grace, which takes longer than the Ration.",
  "You eat a Ration standing up, like a horse.",
  "You eat a Ration. It has a stamp on it, and the stamp is the best part.",
  "You eat a Ration, and pick something out of your teeth that might be a button.",
  "You eat a Ration. Everything tastes of sacred oil now.",
  "You eat a Ration, and look about for a bin.",
})

define("butchery", by("kills"), {
  "You gain a Ration, and resolve to think of it as pork.",
  "You gain a Ration. The Strictures are silent on this, having never imagined it.",
  "You gain a Ration, with part of a tattoo.",
  "You gain a Ration. It is at least local.",
  "You gain a Ration, and lose the right to call anyone a savage.",
})

define("years", once_a_champion, {
  "A generation passes. The orcs repair things, the Queen does not age, and the post is advertised.",
  "A generation passes. An inquiry finds that the policy is sound, and has only lacked the right person.",
  "A generation passes. Hats get bigger, and then smaller, and it is time for another champion.",
  "A generation passes. Somebody suggests not sending anyone this time, and is thanked.",
  "A generation passes. The band has learned a second tune, but will not be risking it on a champion.",
})

define("chalk", once_a_champion, {
  "IT IS NOT LIKE THE POSTER",
  "EAT BEFORE YOU ARE HUNGRY. ASK ME HOW I KNOW",
  "ONE MORE CHAMBER IS WHAT THEY ALL SAY",
  "THEY HAVE NAMES. DO NOT ASK",
  "KEEP YOUR RECEIPTS",
})

return phrases
