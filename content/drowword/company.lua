-- Drow among themselves: whose turn it is, handing things over, a change of name, and leaving.

local drowword = require("drowword")

local company = {}

---There is no turn order, so this is only a suggestion: whoever has gone longest without a Move.
---@param state table
---@return table? drow Nil for a Drow alone.
function company.next_up(state)
  local found = state.drow[2] and state.drow[1]
  for _, drow in ipairs(state.drow) do
    found = found and (drow.last_move or 0) < (found.last_move or 0) and drow or found
  end
  return found
end

---@param state table
---@return table[]
local function others(state)
  local friends = {}
  for _, drow in ipairs(state.drow) do
    friends[#friends + 1] = drow ~= state.actor and drow or nil
  end
  return friends
end

local HOLDINGS = { "sack", "following", "hoard" }

---@param state table
---@return table[]
local function belongings(state)
  local things = {}
  for _, holding in ipairs(HOLDINGS) do
    local held = state.actor[holding]
    table.move(held, 1, #held, #things + 1, things)
  end
  return things
end

---@param list table[]
---@param wanted table
---@return boolean was_there
local function take_out(list, wanted)
  for at, item in ipairs(list) do
    if item == wanted then
      table.remove(list, at)
      return true
    end
  end
  return false
end

---@param state table
---@return boolean
---@return string why_not
local function has_company(state)
  if not state.actor then
    return drowword.has_drow(state)
  end
  return state.drow[2] ~= nil, "No other Drow is out. A friend can `join`, and `home` ends the night."
end

drowword:command({
  id = "give",
  help = "Hand a friend a treasure, or a performer who follows you: `give Bo spoon`.",
  weight = 0,
  args = {
    { id = "friend", text = "To whom?", from = others },
    { id = "thing", text = "What does {} get?", from = belongings },
  },
  when = function(state)
    local is_open, why = has_company(state)
    if not is_open then
      return false, why
    end
    return belongings(state)[1] ~= nil, "You have nothing to give yet."
  end,
  run = function(state, friend, thing)
    for _, holding in ipairs(HOLDINGS) do
      if take_out(state.actor[holding], thing) then
        table.insert(friend[holding], thing)
      end
    end
    say("{} hands {} over to {}.", state.actor, thing, friend)
  end,
})

drowword:command({
  id = "rename",
  help = "Change your Drow's name.",
  weight = 0,
  args = { { id = "name", kind = "name", text = "What is the new name?" } },
  when = drowword.has_drow,
  run = function(state, name)
    say("{} will answer to {} from now on.", state.actor, name)
    sporran.rename(state.actor, name)
  end,
})

drowword:command({
  id = "leave",
  help = "Take your Drow out of the game. The sack and the hoard are kept, should they `join` again.",
  weight = 0,
  when = has_company,
  run = function(state)
    local drow = state.actor
    take_out(state.drow, drow)
    state.holds:set(drow.name, "hold", 0)
    state.departed = state.departed or {}
    table.insert(state.departed, drow)
    state.actor = company.next_up(state) or state.drow[1]
    say("{} remembers something left on the fire, and slips away.", drow)
    if drow.following[1] then
      say("{} takes charge of {}.", state.actor, drow.following)
      table.move(drow.following, 1, #drow.following, #state.actor.following + 1, state.actor.following)
      drow.following = {}
    end
  end,
})

return company
