-- What can be done with the last champion's body, under the house rule `legacy`.

local orcstabber = require("orcstabber")
local legacy = require("legacy")

---@param state table
---@return boolean
---@return string? why_not
local function can_reach_the_body(state)
  if not legacy.is_by_the_body(state) then
    return false, "No dead champion of your acquaintance is here."
  end
  return orcstabber.is_safe(state)
end

orcstabber:command({
  id = "rob",
  help = "Take the best of a dead champion's Loot, when you find the body.",
  when = can_reach_the_body,
  run = function(state)
    local left = state.left_behind
    local items = legacy.dearest(left.by.loot, legacy.PIECES_ON_A_BODY)
    left.depth, left.fate = nil, "robbed"
    say("It is what {} would have wanted, you decide.{}", left.by.name, items[1] and "" or " So are the empty pockets.")
    for _, item in ipairs(items) do
      if not state.ending then
        orcstabber.give(state, item)
      end
    end
  end,
})

orcstabber:command({
  id = "bury",
  help = "Bury a dead champion, Loot and all. Word gets round, and two orcs will not be hostile.",
  when = can_reach_the_body,
  run = function(state)
    local left = state.left_behind
    left.depth, left.fate, left.mourners = nil, "buried", legacy.FRIENDS_FOR_A_BURIAL
    say("You pile stones over {}, and say a few words. Somebody in the dark corrects the dates.", left.by.name)
  end,
})
