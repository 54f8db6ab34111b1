-- What the Queen says at dusk and at dawn, and what her performers teach.

local drowword = require("drowword")

local court = {}

-- Treasures of the whim's `kind` count double.
court.whims = drowword:table({
  id = "whims",
  name = "The Queen's whims",
  repeats = false,
  fields = { kind = "string?" },
  { text = "The Queen has not seen her own face since the puddle dried up.", kind = "shiny" },
  { text = "The Queen has heard that a magpie in Caithness has more than she does.", kind = "shiny" },
  { text = "The Queen has been snubbed by a mermaid, and means to do the throne room in shells.", kind = "salty" },
  {
    text = "The Queen has turned nine hundred, and wants things about her that make her feel young.",
    kind = "ancient",
  },
  {
    text = "The Queen has been preached against by name, and is so flattered that she wants souvenirs.",
    kind = "holy",
  },
  { text = "The Queen has looked in at a croft window, and wishes to try being cosy.", kind = "homely" },
  { text = "The Queen has eaten nothing but moonlight since Yule, and it is beginning to tell.", kind = "tasty" },
  { text = "The Queen has been ordered sea air, and does not see why she should go to it.", kind = "salty" },
  { text = "The Queen says that nothing good has been made since the Picts, and she knew them.", kind = "ancient" },
  { text = "The Queen has a chilblain, and finds that holy things give off a pleasant burning.", kind = "holy" },
  { text = "The Queen's sister is coming, and the place must look as if somebody lived in it.", kind = "homely" },
  { text = "The Queen's cook has been a toad since Tuesday, and it has not improved him.", kind = "tasty" },
})

-- A lesson's `text` is told when a performer, {who}, comes to court. Its effect is where its id is read.
court.lessons = drowword:list({
  id = "lessons",
  {
    id = "reel",
    name = "The reel",
    text = "{who} teaches you a reel that is mostly leaving.",
    help = "a new place calms the alarm by 1 more",
  },
  {
    id = "gossip",
    name = "The gossip",
    text = "{who} will tell you the truth about anybody in Orkney, and cannot be stopped.",
    help = "you know the weakness of the first keeper in each place",
  },
  {
    id = "lullaby",
    name = "The lullaby",
    text = "{who} has a piece that would put a gale to sleep, and you get it by heart.",
    help = "you can sing down one hue and cry a night",
  },
  {
    id = "short_cut",
    name = "The short cut",
    text = "{who} has been asked to leave by every back way in the county, and draws you a map.",
    help = "the road home with a performer is 1 step shorter",
  },
  {
    id = "packing",
    name = "The packing",
    text = "{who} looks into your sack, is shocked, and shows you how a professional packs.",
    help = "nothing in a sack is ever chipped",
  },
  {
    id = "patter",
    name = "The patter",
    text = "{who} shows you how to keep talking, so that nobody looks at your hands.",
    help = "a dare raises the alarm by 1 less",
  },
})

local GOOD_HAUL, SPLENDID_TIMES = 12, 1.75

---@param state table
---@return string
local function rank(state)
  if state.ending == "daybreak" then
    return "stone"
  end
  local beauty, has_performer, good = 0, false, state.tale and state.tale.tribute or GOOD_HAUL
  for _, drow in ipairs(state.drow) do
    beauty, has_performer = beauty + drow.shown, has_performer or drow.performers[1] ~= nil
  end
  -- No verdict has this rank: she does not scold those whom she is about to cheer.
  if has_performer and beauty < good then
    return "redeemed"
  end
  return beauty >= good * SPLENDID_TIMES and "splendid" or beauty >= good and "good" or beauty > 0 and "poor" or "empty"
end

---@param wanted string
---@return fun(state: table): boolean
local function if_night_was(wanted)
  return function(state)
    return rank(state) == wanted
  end
end

court.verdicts = drowword:table({ id = "verdicts", name = "The Queen's verdicts", repeats = false })

for earned, texts in pairs({
  stone = {
    '"Put them on the map," says the Queen. By noon a Professor has found that you line up with the solstice.',
    "The Queen has your supper given to the voles. All day, a cow scratches itself on you.",
    '"I did say dawn," says the Queen, to your empty stool. Up above, a gull has chosen you.',
    "The Queen says that it is the stillest that she has known you. A family has its picnic on your foot.",
  },
  empty = {
    "The Queen looks into the sack for a good while. She asks if it was a nice night for a walk.",
    '"Is the treasure very small?" asks the Queen. "Or is it what I think?"',
  },
  poor = {
    '"Weel," says the Queen, over the sack. Nobody under the hill has ever recovered from a weel.',
    "The Queen says that with treasure it is the thought that counts, and that she can see how much there was.",
    "The Queen asks when the rest is coming, and whether it will need a cart.",
    "The Queen says that she is not angry. A stalactite drops off.",
  },
  good = {
    '"No bad," says the Queen, stirring the heap with her foot. You are moved one stool nearer the fire.',
    "The Queen tries on as much of the haul as she can, and you are excused worm duty for a month.",
    "The Queen bites several things, and is satisfied. She gets your name nearly right.",
    '"It will do," says the Queen. A scribe is sent for, to take down the exact words.',
  },
  splendid = {
    '"I have seen worse hauls," says the Queen. The court gasps. She has not gushed like this since the Picts.',
    "The Queen orders a new chamber dug to hold the haul, and lets you off some of the digging.",
    "The Queen climbs the heap and sits on top, and for a while will speak to nobody lower down.",
    "The Queen asks if there is anything left up there at all. You say the weather. She says to leave that.",
  },
}) do
  local is_earned = if_night_was(earned)
  for _, text in ipairs(texts) do
    drowword:add("verdicts", { text = text, when = is_earned })
  end
end

local is_stone = if_night_was("stone")

---@param state table
---@return boolean
local function is_home(state)
  return not is_stone(state)
end

court.ovations = drowword:table({
  id = "ovations",
  name = "The Queen, after a performance",
  repeats = false,
  { text = "The Queen dances. It is felt in Wick. You are made Warden of the Good Teaspoon.", when = is_home },
  { text = "The Queen's foot is seen to tap. You are given the dry end of the knowe, for life.", when = is_home },
  { text = "The Queen wipes her eyes on a courtier. They will name a damp patch after you.", when = is_home },
  { text = "The Queen throws a rose, with the bush. You are to have first go of the bath water.", when = is_home },
  { text = "The Queen joins in, and everybody lives. You are made Hereditary Holder of Her Coat.", when = is_home },
  { text = "It is the finest concert ever given under Orkney. You feel it through your plinth.", when = is_stone },
  { text = "The Queen relents, drinks to absent friends, and has a hat sent up to put on you.", when = is_stone },
})

return court
