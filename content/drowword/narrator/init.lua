-- The narrator, our addition to the published game: nights in Orkney for players with no GM.
-- It never touches targets, bands or discards, and its Moves ask no questions.

local alarm = require("narrator.alarm")
local chronicle = require("narrator.chronicle")
local court = require("narrator.tables.court")
local crossings = require("narrator.tables.crossings")
local drowword = require("drowword")
local offer = require("narrator.offer")
local quest = require("narrator.quest")
local signs = require("narrator.tables.signs")
local story = require("narrator.story")
local tell = require("narrator.telling").tell

require("narrator.sheet")
require("narrator.rules")

---@param state table
local function look(state)
  story.find_scene(state)
  story.tell_scene(state, true)
end

drowword:on("nightfall", "narrator_dusk", function(state)
  if state.options.narrator and state.actor then
    story.begin(state)
    story.find_scene(state)
    story.tell_scene(state)
  else
    state.tale = nil
  end
end)

drowword:on("join", "narrator_welcome", function(state)
  if state.options.narrator and #state.drow == 1 then
    look(state)
    show("aside", "Keep the alarm under {}, and be `home` before dawn. Friends can `join`.", alarm.LIMIT)
  end
end)

drowword:on("appraise", "whim", function(state, beauty, treasure)
  local kind = treasure.kind
  return kind and state.options.narrator and state.tale and state.tale.whim.kind == kind and beauty * 2 or nil
end)

drowword:on("judged", "verdict", function(state)
  if not state.options.narrator then
    return
  end
  local verdict, has_performer = court.verdicts:roll(), false
  tell(state, verdict and verdict.text)
  for _, drow in ipairs(state.drow) do
    for _, performer in ipairs(drow.performers) do
      has_performer = true
      tell(state, performer.finale)
    end
  end
  local ovation = has_performer and court.ovations:roll() or nil
  tell(state, ovation and ovation.text)
  -- Nothing follows the end of the tale. Any rewards keep until dusk.
  if not (state.tale and state.tale.tribute and quest.judge(state)) then
    chronicle.reward(state)
    aloud(chronicle.tempt, state)
  end
end)

---@param state table
---@return boolean
---@return string why_not
local function is_narrating(state)
  if not state.options.narrator then
    return false, "The narrator is off, so the scene is whatever the table says. `gm set narrator on` changes that."
  end
  return drowword.has_drow(state)
end

---@param state table
---@return boolean
---@return string why_not
local function has_scene(state)
  local is_open, why = is_narrating(state)
  return is_open and state.tale ~= nil, is_open and "No scene has been set yet. `look` sets one." or why
end

drowword:command({
  id = "look",
  help = "Have the narrator tell the scene again, with what each Move would do.",
  weight = 0,
  when = is_narrating,
  run = look,
})

drowword:command({
  id = "offer",
  help = "Swap a treasure that the keeper wants for the one that they guard, with no Move and no grudge.",
  when = function(state)
    local is_open, why = has_scene(state)
    if not is_open then
      return false, why
    elseif not offer.find_gift(state.tale.scene, state.actor) then
      return false, offer.why_not(state)
    end
    return true
  end,
  run = function(state)
    story.find_scene(state)
    if offer.make(state) then
      story.move_on(state, state.tale.alarm)
    end
  end,
})

drowword:command({
  id = "sail",
  help = "Leave this scene for a far shore that your hoard has opened. Each can be visited once a night.",
  args = { { id = "shore", text = "Where to?", from = chronicle.shores } },
  when = function(state)
    local is_open, why = has_scene(state)
    if not is_open then
      return false, why
    elseif state.tale.scene.kind == "road" then
      return false, "A performer will not fit in the boat. Lead them home first."
    elseif state.chronicle and next(state.chronicle.crossings) then
      return chronicle.shores(state)[1] ~= nil, "You have made every crossing that is open tonight."
    end
    return false, crossings[1] and "You have no boat yet. Bring home a hoard, and somebody will lend you one." or nil
  end,
  run = story.sail,
})

drowword:command({
  id = "oracle",
  help = "Ask a yes-or-no question about the story. Our addition.",
  weight = 0.1,
  args = { { id = "question", kind = "text", optional = true } },
  run = function(state)
    local answer = signs.oracle:roll()
    tell(state, answer and answer.text or "The oracle has nothing to say.")
  end,
})

return story.narrate
