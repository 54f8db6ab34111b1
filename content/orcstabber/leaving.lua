-- Leaving the Chasms: Harm decides how long you live, and Wealth how well.

local orcstabber = require("orcstabber")

local lifespans = orcstabber:get("lifespans")

-- From poorest to richest. `from` is the least Wealth that buys it.
local livings = orcstabber:list({
  id = "livings",
  fields = { from = "number" },
  { id = "destitute", from = 0, text = "a doorway, with a good view of your own statue" },
  { id = "cramped", from = 10, text = "a rented room at the wrong end of town" },
  { id = "comfortable", from = 20, text = "a pleasant house and enough to eat" },
  { id = "prince", from = 30, text = "the life of a prince" },
})

---What leaving now would mean, as positions in `lifespans` and `livings`.
---@param state table
---@return integer lifespan
---@return integer living
function orcstabber.prospects(state)
  local living = #livings
  while living > 1 and state.wealth < livings[living].from do
    living = living - 1
  end
  return math.min(state.harm + 1, #lifespans), living
end

orcstabber:ending({ id = "left", text = "The champion has left the Chasms." })

local RETIRED = "{} the {} retires after {} {chamber/chambers} and {} {orc/orcs}. {}. "
  .. "You may neither work nor beg, and {} Wealth buys {}."
local TOO_LATE = "{} the {} turns back after {} {chamber/chambers} and {} {orc/orcs}. {}. "
  .. "They find you on the ninth step with {} Wealth, which would have bought {}."

orcstabber:command({
  id = "leave",
  help = "Climb out and retire. `sheet` shows what that would mean.",
  weight = 0.1,
  when = orcstabber.is_safe,
  run = function(state)
    local lifespan, living = orcstabber.prospects(state)
    state.lifespan, state.living = lifespan, living
    local epitaph, life, home = lifespan < #lifespans and RETIRED or TOO_LATE, lifespans[lifespan], livings[living]
    finish("left", epitaph, state.name, state.background, state.depth, state.kills, life, state.wealth, home)
  end,
})
