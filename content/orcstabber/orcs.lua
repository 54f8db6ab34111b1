-- The kinds of orc, and those in the chamber now.

local orcstabber = require("orcstabber")
local narration = require("story.narration")

-- `rations` and `loot` are what a kill adds. `lives` is how many kills it takes. A `peaceful` orc bars nothing.
-- stylua: ignore
local kinds = orcstabber:table({
  id = "orcs",
  die = "d6",
  fields = { harm = "integer?", rations = "integer?", loot = "integer?", lives = "integer?", peaceful = "boolean?" },
  { roll = 1, id = "child", text = "an orc child", harm = 0, rations = 1, peaceful = true },
  { roll = "2-5", id = "standard", text = "an orc", harm = 1 },
  { roll = 6, id = "elite", text = "an elite orc", harm = 2, loot = 1 },
})

orcstabber:state({ orcs = {}, kills = 0, elites_stabbed = 0, children_stabbed = 0, children_spared = 0 })

---@param state table
---@param orc string|table An id in `orcs`, or any entry with the same fields.
function orcstabber.add_orc(state, orc)
  if type(orc) == "string" then
    orc = orcstabber:get("orcs", orc)
  end
  state.orcs[#state.orcs + 1] = orc
end

local add_orc = orcstabber.add_orc

---@param state table
---@param orc? table
---@param ... table A row may give several.
local function add_each(state, orc, ...)
  if orc then
    add_orc(state, orc)
    return add_each(state, ...)
  end
end

---Rolls the kind of each new orc.
---@param state table
---@param count integer
function orcstabber.add_random_orcs(state, count)
  for _ = 1, count do
    add_each(state, kinds:roll())
  end
end

---More orcs turn up.
---@param state table
---@param count integer
function orcstabber.roll_orcs(state, count)
  orcstabber.add_random_orcs(state, count)
  aloud(narration.orcs, state)
end

---Counts the children who are still alive in a chamber that the champion has done with.
---@param state table
function orcstabber.spare_children(state)
  local orcs = state.orcs
  for at = 1, #orcs do
    if orcs[at].id == "child" then
      state.children_spared = state.children_spared + 1
    end
  end
end

---@param state table
function orcstabber.get_clear(state)
  orcstabber.spare_children(state)
  state.orcs = {}
  show("aside", "You are clear of the orcs.")
end

---@param state table
---@return boolean
---@return string why_not
function orcstabber.has_orc(state)
  if not state.name then
    return orcstabber.has_champion(state)
  end
  return state.orcs[1] ~= nil, "There is no orc here. `go` on, and there will be."
end

---Eating, going on and leaving all need a chamber with no hostile orc.
---@param state table
---@return boolean
---@return string? why_not
function orcstabber.is_safe(state)
  if not state.name then
    return orcstabber.has_champion(state)
  end
  local orcs = state.orcs
  for at = 1, #orcs do
    if not orcs[at].peaceful then
      return false, "There is an orc in the way. `stab` it, or `flee`."
    end
  end
  return true
end
