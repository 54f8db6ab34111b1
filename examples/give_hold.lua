-- A move with a target and no draw. It has its own `run`, so the game's mechanic leaves it alone.

local drowword = require("drowword")

---@param state table
---@return table[]
local function friends(state)
  local others = {}
  for _, drow in ipairs(state.drow) do
    if drow ~= state.actor then
      table.insert(others, drow)
    end
  end
  return others
end

drowword:move({
  id = "lend",
  help = "Give all your Hold to a friend.",
  args = { { id = "friend", text = "Who gets your Hold?", from = friends } },
  when = function(state)
    return drowword.hold_of(state) > 0, "You have no Hold to give."
  end,
  run = function(state, friend)
    say("{} presses their luck into {}'s hand.", state.actor, friend)
    drowword.give_hold(state, friend, state.holds:spend(state.actor.name, "hold"))
  end,
})
