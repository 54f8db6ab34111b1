-- Hunger, and eating.

local orcstabber = require("orcstabber")
local narration = require("story.narration")

local harm, is_safe = orcstabber.harm, orcstabber.is_safe

-- `unfed` counts the chambers gone through without eating.
orcstabber:state({ hunger = "fed", unfed = 0 })

---On 10+ the fed become Hungry, and anyone else is Starving and takes 1 Harm.
---@param state table
function orcstabber.roll_hunger(state)
  local total = roll("2d6", "Hunger", state.unfed, "chambers without a meal")
  state.unfed = state.unfed + 1
  if total < 10 then
    return
  elseif state.hunger == "fed" then
    state.hunger = "hungry"
    show("warning", "You are Hungry: -1 to every action until you `eat`.")
  else
    state.hunger = "starving"
    show("warning", "You are Starving.")
    harm(state, 1, "hunger")
  end
end

orcstabber:on("bonus", "hunger", function(state)
  if state.hunger ~= "fed" then
    bonus(-1, "hunger")
  end
end)

---A meal ends hunger and resets the count. It heals nothing.
---@param state table
function orcstabber.feed(state)
  state.hunger, state.unfed = "fed", 0
  show("aside", "You are fed.")
end

---@param state table
---@return boolean had_one
function orcstabber.lose_ration(state)
  if state.rations < 1 then
    return false
  end
  state.rations = state.rations - 1
  show("aside", "You lose a Ration.")
  return true
end

orcstabber:command({
  id = "eat",
  help = "Spend a Ration to end hunger and put off the next bout. It heals nothing.",
  when = function(state)
    if state.name and state.rations < 1 then
      return false, "You have no Rations. Orcs, you recall, are made of meat."
    end
    return is_safe(state)
  end,
  run = function(state)
    state.rations = state.rations - 1
    aloud(narration.meal, state)
    orcstabber.feed(state)
  end,
})
