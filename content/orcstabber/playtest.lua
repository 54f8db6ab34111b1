-- The bots that `sporran simulate` plays with, and what it measures.

local orcstabber = require("orcstabber")

local backgrounds, motives = orcstabber:get("backgrounds"), orcstabber:get("motives")

---A random champion who attacks every orc, eats when hungry, and leaves on reaching either limit.
---@param enough_wealth integer
---@param enough_harm integer
---@param is_curious? boolean Whether it tries what each chamber offers.
---@return fun(state: table): ...
local function pushes_on_until(enough_wealth, enough_harm, is_curious)
  return function(state)
    if state.orcs[1] then
      return state.arrows > 0 and state.options.shooting and "shoot" or "stab"
    elseif not state.name then
      return "join", "Ash", (backgrounds:roll()), (motives:roll())
    elseif state.wealth >= enough_wealth or state.harm >= enough_harm then
      return "leave"
    elseif state.hunger ~= "fed" and state.rations > 0 then
      return "eat"
    elseif is_curious and not state.tried and state.chamber.try then
      return "try"
    end
    return "go"
  end
end

local PICKS = {
  stab_success = "two_picks",
  stab_mixed = function(_, question)
    if question.count == 2 then
      return "loot", "less_harm"
    end
    return "less_harm"
  end,
}

orcstabber:bot({
  id = "greedy",
  help = "Stabs every orc, and pushes on until 30 Wealth or 5 Harm.",
  play = pushes_on_until(30, 5),
  answers = PICKS,
})

orcstabber:bot({
  id = "cautious",
  help = "Like greedy, but leaves at 20 Wealth or 3 Harm.",
  play = pushes_on_until(20, 3),
  answers = PICKS,
})

orcstabber:bot({
  id = "curious",
  help = "Like greedy, but also tries what each chamber offers.",
  play = pushes_on_until(30, 5, true),
  answers = PICKS,
})

---@param id string A number in the state.
---@param help string
local function measure(id, help)
  orcstabber:metric({
    id = id,
    help = help,
    value = function(state)
      return state[id]
    end,
  })
end

measure("wealth", "Wealth at the end, dead or alive")
orcstabber:metric({
  id = "prince",
  help = "1 for leaving with 30 Wealth or more, or else 0",
  value = function(state)
    return state.living == 4 and 1 or 0
  end,
})
measure("lifespan", "For those who left: 1 (a century) to 7 (not even the stairs)")
measure("living", "For those who left: 1 (destitute) to 4 (a prince)")
measure("depth", "Chambers entered")
measure("kills", "Orcs killed")

for _, choice in ipairs({ "background", "motive" }) do
  orcstabber:split({
    id = choice,
    value = function(state)
      local chosen = state[choice]
      return chosen and (chosen.id or chosen.name or chosen.text)
    end,
  })
end
