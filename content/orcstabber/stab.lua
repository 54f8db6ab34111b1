-- Stab an Orc, with both lists of picks, and the bow.

local orcstabber = require("orcstabber")
local narration = require("story.narration")

local act, gain_loot, harm_from_orc = orcstabber.act, orcstabber.gain_loot, orcstabber.harm_from_orc

---@class orcstabber.Blow What a Stab is about to bring. Picks and the "kill" hook change it.
---@field orc table
---@field harm integer What the orc does back.
---@field loot integer Pieces on top of the Loot die.

local lifespans = orcstabber:get("lifespans")

-- `futile` says why a pick can do nothing, if that is so. `cut` is the Harm that a second pick could prevent.
local PICK_FIELDS = { run = "function", futile = "function?" }

---@param state table
---@param harm integer
---@return boolean
local function would_kill(state, harm)
  local armor = state.options.armor_rule == "off" and 0 or state.armor
  return state.harm + harm - armor >= #lifespans
end

---@param state table
---@param blow orcstabber.Blow
---@param cut integer
---@return string?
local function if_fatal(state, blow, cut)
  return would_kill(state, blow.harm - cut) and "no use: you would die first" or nil
end

---@param state table
---@param blow orcstabber.Blow
---@return string?
local function if_harmless(state, blow)
  local is_armored = state.options.armor_rule == "lasting" and state.armor >= blow.harm
  return (blow.harm <= 0 or is_armored) and "does nothing: no Harm is coming" or nil
end

local mixed_picks = orcstabber:list({
  id = "stab_mixed",
  fields = PICK_FIELDS,
  {
    id = "ration",
    text = "Butcher it for a Ration",
    futile = if_fatal,
    run = function(state)
      state.rations = state.rations + 1
      aloud(narration.phrase, state, "butchery")
    end,
  },
  {
    id = "loot",
    text = "Find 1 more Loot",
    futile = if_fatal,
    run = function(_, blow)
      blow.loot = blow.loot + 1
    end,
  },
  {
    id = "less_harm",
    text = "Take 1 less Harm",
    futile = function(state, blow)
      return if_harmless(state, blow) or if_fatal(state, blow, 1)
    end,
    run = function(_, blow)
      blow.harm = blow.harm - 1
    end,
  },
  {
    id = "forward",
    text = "Enjoy it far too much: +1 to your next action",
    futile = if_fatal,
    run = function(state)
      orcstabber.take_forward(state, 1)
    end,
  },
})

---@param id string
---@param picks table
---@param count integer
---@return table question
local function pick_from(id, picks, count)
  return {
    id = id,
    text = "You stand to take {harm} Harm. Pick " .. (count == 1 and "one:" or "two:"),
    from = picks,
    count = count,
    remark = function(state, pick, blow)
      return pick.futile and pick.futile(state, blow, count - 1)
    end,
  }
end

local PICK_ONE, PICK_TWO = pick_from("stab_mixed", mixed_picks, 1), pick_from("stab_mixed", mixed_picks, 2)

local success_picks = orcstabber:list({
  id = "stab_success",
  fields = PICK_FIELDS,
  {
    id = "no_harm",
    text = "Take no Harm",
    futile = if_harmless,
    run = function(_, blow)
      blow.harm = 0
    end,
  },
  {
    id = "double_loot",
    text = "Find 2 more Loot",
    futile = if_fatal,
    run = function(_, blow)
      blow.loot = blow.loot + 2
    end,
  },
  {
    id = "two_picks",
    text = "Pick two from the 7-9 list (a Ration, Loot, less Harm, +1 forward)",
    futile = function(state, blow)
      return if_fatal(state, blow, 1)
    end,
    run = function(state, blow)
      local first, second = ask(PICK_TWO, blow)
      first.run(state, blow)
      if second then
        second.run(state, blow)
      end
    end,
  },
})

local PICK_BEST = pick_from("stab_success", success_picks, 1)

local on_kill = orcstabber:hook("kill", "(state, blow): `blow.orc` is dead; `blow.harm` and `blow.loot` are to come")

---The kinds of orc whose deaths the story counts.
local COUNTED = { child = "children_stabbed", elite = "elites_stabbed" }

---Takes one life from the orc.
---@param state table
---@param orc table
---@return boolean is_dead
local function strike(state, orc)
  local orcs, at = state.orcs, 1
  while orcs[at] and orcs[at] ~= orc do
    at = at + 1
  end
  local lives = (orc.lives or 1) - 1
  if lives > 0 then
    orcs[at] = sporran.new(orc, { lives = lives })
    say("That would have killed most orcs. This one needs killing {} more {time/times}.", lives)
    return false
  end
  table.remove(orcs, at)
  state.kills = state.kills + 1
  local tally = COUNTED[orc.id]
  if tally then
    state[tally] = state[tally] + 1
  end
  aloud(narration.kill, state, orc)
  return true
end

---@param state table
---@param blow orcstabber.Blow
local function search_body(state, blow)
  local orc, die = blow.orc, roll("1d6", "Loot")
  blow.loot = blow.loot + (die == 6 and 2 or die >= 4 and 1 or 0) + (orc.loot or 0)
  if orc.rations then
    state.rations = state.rations + orc.rations
    show("aside", "You gain {} {Ration/Rations}. The ballads will leave this part out.", orc.rations)
  end
end

---On 6- the orc lives. On 7+ it dies, and you pick. Either way you take its Harm, unless something prevents it.
---@param state table
---@param result string
---@param blow orcstabber.Blow
local function resolve(state, result, blow)
  local orc = blow.orc
  if result == "failure" then
    aloud(narration.miss, state, blow)
    return harm_from_orc(state, orc, blow.harm)
  end
  local is_dead = strike(state, orc)
  ask(result == "success" and PICK_BEST or PICK_ONE, blow).run(state, blow)
  if is_dead then
    on_kill(state, blow)
  end
  harm_from_orc(state, orc, blow.harm)
  if is_dead and not state.ending then
    search_body(state, blow)
  end
  gain_loot(state, blow.loot)
end

---@param state table
---@param move table
---@param orc table
---@param harm integer
local function attack(state, move, orc, harm)
  state.fighting = true
  bonus(state.stab, "Stab")
  act(state, move, resolve, { orc = orc, harm = harm, loot = 0 })
end

local WHICH_ORC = {
  id = "orc",
  optional = true,
  from = function(state)
    return state.orcs
  end,
}

local stab, shoot

stab = orcstabber:move({
  id = "stab",
  name = "Stab",
  help = "Stab an orc: the first, unless you give its number or kind. 2d6 + Stab, and 7+ kills it.",
  weight = 3,
  args = { WHICH_ORC },
  when = orcstabber.has_orc,
  run = function(state, orc)
    orc = orc or state.orcs[1]
    attack(state, stab, orc, orc.harm or 0)
  end,
})

orcstabber:option({ id = "shooting", help = "House rule: an Arrow buys a Stab with no Harm back.", default = true })

shoot = orcstabber:move({
  id = "shoot",
  name = "Shoot",
  help = "Spend an Arrow for a Stab that draws no Harm back.",
  args = { WHICH_ORC },
  when = function(state)
    if not state.options.shooting then
      return false, "The house rule for shooting is off."
    elseif state.name and state.arrows < 1 then
      return false, "You have no Arrows."
    end
    return orcstabber.has_orc(state)
  end,
  run = function(state, orc)
    state.arrows = state.arrows - 1
    attack(state, shoot, orc or state.orcs[1], 0)
  end,
})
