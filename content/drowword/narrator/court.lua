-- The Queen's whim at dusk, and her verdict at the end.

local drowword = require("drowword")
local tell = require("narrator.telling").tell

local GOOD_HAUL, SPLENDID_HAUL = 12, 30

-- Treasures of the whim's `kind` count double.
local whims = drowword:table({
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
})

---@param state table
---@return string
local function rank(state)
  if state.ending == "daybreak" then
    return "stone"
  end
  local beauty, has_performer = 0, false
  for _, drow in ipairs(state.drow) do
    beauty, has_performer = math.max(beauty, drow.shown), has_performer or drow.performers[1] ~= nil
  end
  -- No verdict has this rank: she does not scold those whom she is about to cheer.
  if has_performer and beauty < GOOD_HAUL then
    return "redeemed"
  end
  return beauty >= SPLENDID_HAUL and "splendid" or beauty >= GOOD_HAUL and "good" or beauty > 0 and "poor" or "empty"
end

---@param wanted string
---@return fun(state: table): boolean
local function if_night_was(wanted)
  return function(state)
    return rank(state) == wanted
  end
end

local verdicts = drowword:table({ id = "verdicts", name = "The Queen's verdicts", repeats = false })

for earned, texts in pairs({
  stone = {
    '"Put them on the map," says the Queen. By noon a Professor has found that you line up with the solstice.',
    "The Queen has your supper given to the voles. All day, a cow scratches itself on you.",
    '"I did say dawn," says the Queen, to your empty stool. Up above, a gull has chosen you.',
  },
  empty = {
    "The Queen looks into the sack for a good while. She asks if it was a nice night for a walk.",
    '"Is the treasure very small?" asks the Queen. "Or is it what I think?"',
  },
  poor = {
    '"Weel," says the Queen, over the sack. Nobody under the hill has ever recovered from a weel.',
    "The Queen says that with treasure it is the thought that counts, and that she can see how much there was.",
  },
  good = {
    '"No bad," says the Queen, stirring the heap with her foot. You are moved one stool nearer the fire.',
    "The Queen tries on as much of the haul as she can, and you are excused worm duty for a month.",
  },
  splendid = {
    '"I have seen worse hauls," says the Queen. The court gasps. She has not gushed like this since the Picts.',
    "The Queen orders a new chamber dug to hold the haul, and lets you off some of the digging.",
  },
}) do
  for _, text in ipairs(texts) do
    drowword:add("verdicts", { text = text, when = if_night_was(earned) })
  end
end

local is_stone = if_night_was("stone")

---@param state table
---@return boolean
local function is_home(state)
  return not is_stone(state)
end

local ovations = drowword:table({
  id = "ovations",
  name = "The Queen, after a performance",
  repeats = false,
  { text = "The Queen dances. It is felt in Wick. You are made Warden of the Good Teaspoon.", when = is_home },
  { text = "The Queen's foot is seen to tap. You are given the dry end of the knowe, for life.", when = is_home },
  { text = "The Queen wipes her eyes on a courtier. They will name a damp patch after you.", when = is_home },
  { text = "It is the finest concert ever given under Orkney. You feel it through your plinth.", when = is_stone },
  { text = "The Queen relents, drinks to absent friends, and has a hat sent up to put on you.", when = is_stone },
})

drowword:on("appraise", "whim", function(state, beauty, treasure)
  local whim = state.options.narrator and state.tale and state.tale.whim
  return whim and whim.kind and whim.kind == treasure.kind and beauty * 2 or nil
end)

drowword:on("judged", "verdict", function(state)
  if not state.options.narrator then
    return
  end
  local verdict, has_performer = verdicts:roll(), false
  tell(state, verdict and verdict.text)
  for _, drow in ipairs(state.drow) do
    for _, performer in ipairs(drow.performers) do
      has_performer = true
      tell(state, performer.finale)
    end
  end
  local ovation = has_performer and ovations:roll() or nil
  tell(state, ovation and ovation.text)
end)

return whims
