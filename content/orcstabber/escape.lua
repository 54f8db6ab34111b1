-- Sneaking and fleeing. On 7+ you are clear of the orcs, at a cost on 7-9. On 6- the first orc hits you.

local orcstabber = require("orcstabber")
local narration = require("story.narration")

---@param state table
---@param result string
---@param move table
local function resolve(state, result, move)
  orcstabber.apply(state, move[result])
  if result == "failure" then
    local orc = state.orcs[1]
    return orcstabber.harm_from_orc(state, orc, orc.harm or 0)
  elseif result == "mixed" then
    orcstabber.pay_cost(state)
  end
  if not state.ending then
    orcstabber.get_clear(state)
  end
end

---@param list string
---@return fun(state: table)
local function phrase_from(list)
  return function(state)
    aloud(narration.phrase, state, list)
  end
end

local sneak, flee

sneak = orcstabber:move({
  id = "sneak",
  name = "Sneak",
  help = "Slip past the orcs, if you have not yet stabbed at one here. 2d6.",
  success = phrase_from("sneaks"),
  mixed = phrase_from("squeezes"),
  failure = phrase_from("blunders"),
  when = function(state)
    if state.fighting and state.orcs[1] then
      return false, "They noticed the stabbing. You can still `flee`."
    end
    return orcstabber.has_orc(state)
  end,
  run = function(state)
    orcstabber.act(state, sneak, resolve, sneak)
  end,
})

flee = orcstabber:move({
  id = "flee",
  name = "Flee",
  help = "Run from the orcs, at any point in a fight. 2d6.",
  success = "You advance briskly in another direction.",
  mixed = "You get away, or most of you does.",
  failure = "You run with great conviction into a dead end.",
  when = orcstabber.has_orc,
  run = function(state)
    orcstabber.act(state, flee, resolve, flee)
  end,
})
