-- The bots that `sporran simulate` plays with, and what it measures.

local drowword = require("drowword")

local types, moves = drowword:get("types"), drowword:get("moves")

local NAMES = { "Ash", "Bryn", "Cora", "Dag" }

---Four Drow, one of each type, take turns at any Move.
---@param state table
---@return any ...
local function in_rotation(state)
  local drow = state.drow
  if #drow < #NAMES then
    return "join", NAMES[#drow + 1], types[#drow % #types + 1]
  end
  return drow[state.moves % #drow + 1], pick(moves)
end

drowword:bot({
  id = "plain",
  help = "Any Move at random, and never a word.",
  play = in_rotation,
  answers = { word = false },
})
