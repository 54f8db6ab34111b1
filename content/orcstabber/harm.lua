-- The Harm list, Armor and death.

local orcstabber = require("orcstabber")

-- Each Harm crosses off the top line, and crossing off the last one kills.
local lifespans = orcstabber:list({
  id = "lifespans",
  { id = "century", text = "You will see a hundred" },
  { id = "old_age", text = "You will die old, in bed" },
  { id = "middle_age", text = "These wounds will finish you in middle age" },
  { id = "decade", text = "You have ten years, if that" },
  { id = "years", text = "You have a handful of decent years" },
  { id = "season", text = "You have until about the harvest" },
  { id = "none", text = "You will not reach the top of the stairs" },
})

orcstabber:state({ harm = 0, wounds_taken = {} })
orcstabber:ending({ id = "killed", text = "The champion is dead." })

local on_harm = orcstabber:hook("harm", "(state, amount, cause): return another amount to change any Harm")
local on_orc_harm = orcstabber:hook("orc_harm", "(state, amount, orc): the same for an orc's Harm, which comes first")

local EPITAPH = "Here lies {}, {} and Orcstabber, who stabbed {} {orc/orcs}, amassed {} Wealth and was killed by {} "
  .. "{} {chamber/chambers} from daylight. {}"

---@param state table
---@param cause? string|table
function orcstabber.die(state, cause)
  local last_word = state.motive.epitaph or "The post is now vacant."
  cause = cause or "misadventure"
  finish("killed", EPITAPH, state.name, state.background, state.kills, state.wealth, cause, state.depth, last_word)
end

---Takes Harm that Armor does not stop.
---@param state table
---@param amount integer
---@param cause? string|table It follows "killed by" in the epitaph.
function orcstabber.harm(state, amount, cause)
  amount = on_harm(state, amount, cause)
  if amount <= 0 or state.ending then
    return
  end
  state.harm = state.harm + amount
  local wounds, line = state.wounds_taken, lifespans[state.harm + 1]
  wounds[#wounds + 1] = { cause = cause, place = state.chamber.name }
  if line then
    show("warning", "You take {} Harm.", amount)
    say("That is some years gone. {}.", line)
  else
    state.harm = #lifespans
    show("warning", "You take {} Harm, and cross off the last line.", amount)
    orcstabber.die(state, cause)
  end
end

local harm = orcstabber.harm

---@param state table
---@param orc table
---@param amount integer
function orcstabber.harm_from_orc(state, orc, amount)
  if amount > 0 then
    harm(state, on_orc_harm(state, amount, orc), orc)
  end
end

---@param state table
---@param amount integer
function orcstabber.heal(state, amount)
  local healed = math.min(amount, state.harm)
  state.harm = state.harm - healed
  if healed > 0 then
    show("aside", "You heal {} Harm. {}.", healed, lifespans[state.harm + 1])
  else
    show("aside", "You had no Harm to heal.")
  end
end

orcstabber:option({
  id = "armor_rule",
  help = "House rule: Armor that stops an orc's Harm is `spent`, is `lasting`, or is `off` and stops nothing.",
  default = "spent",
  choices = { "spent", "lasting", "off" },
})

orcstabber:on("orc_harm", "armor", function(state, amount)
  if state.armor == 0 or amount <= 0 or state.options.armor_rule == "off" then
    return amount
  end
  local absorbed = math.min(amount, state.armor)
  if state.options.armor_rule == "spent" then
    state.armor = state.armor - absorbed
  end
  show("aside", "Your Armor takes {} Harm for you. Armor left: {}.", absorbed, state.armor)
  return amount - absorbed
end)
