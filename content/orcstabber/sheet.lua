-- What players and programs see of the champion.

local orcstabber = require("orcstabber")
local ambitions = require("ambitions")
local narration = require("story.narration")
local register = require("register")

local lifespans, livings = orcstabber:get("lifespans"), orcstabber:get("livings")

-- stylua: ignore
local AS_THEY_ARE = {
  "name", "stab", "harm", "rations", "wealth", "armor", "arrows", "forward", "hunger", "unfed", "depth", "kills",
  "tried", "lifespan", "living",
}

---@param entry? table
---@return string?
local function id_of(entry)
  return entry and (entry.id or entry.name or entry.text)
end

---@param entries table[]
---@return string[]
local function ids_of(entries)
  local ids = {}
  for at, entry in ipairs(entries) do
    ids[at] = id_of(entry)
  end
  return ids
end

orcstabber:on("view", "view", function(state, view)
  for _, name in ipairs(AS_THEY_ARE) do
    view[name] = state[name]
  end
  view.background, view.motive, view.chamber = id_of(state.background), id_of(state.motive), id_of(state.chamber)
  view.orcs, view.loot = ids_of(state.orcs), ids_of(state.loot)
end)

orcstabber:on("prompt", "prompt", function(state)
  if not state.name or state.ending then
    return
  end
  say("Harm {}/{}", state.harm, #lifespans)
  say("{} Wealth", state.wealth)
  say("{} {Ration/Rations}{}", state.rations, state.hunger ~= "fed" and ", " .. state.hunger or "")
  if state.arrows > 0 then
    say("{} {Arrow/Arrows}", state.arrows)
  end
  if state.orcs[1] then
    say("{} {orc/orcs}", #state.orcs)
  end
end)

---@param state table
local function show_prospects(state)
  local lifespan, living = orcstabber.prospects(state)
  local better = livings[living + 1]
  show("heading", "If you left now")
  say("{}, and {} Wealth buys {}.", lifespans[lifespan], state.wealth, livings[living])
  if better then
    show("aside", "{} more would buy {}.", better.from - state.wealth, better)
  end
  ambitions.list(state, "text")
end

local MOST_REMEMBERED = 10

---@param state table
local function show_register(state)
  local earlier = register.earlier(state)
  if earlier[1] then
    show("heading", "Earlier champions")
  end
  for at = math.max(1, #earlier - MOST_REMEMBERED + 1), #earlier do
    local fate = register.got_out(earlier[at]) and "got out" or "died"
    local words = "{2}. {name} the {background} {3}: {depth} {chamber/chambers}, {kills} {orc/orcs}, {wealth} Wealth."
    say(words, earlier[at], at, fate)
  end
end

orcstabber:on("sheet", "sheet", function(state)
  if not state.name then
    return say((select(2, orcstabber.has_champion(state))))
  end
  show("heading", "{name} the {background}", state)
  say("Motive: {motive}. Stab {stab}, Armor {armor}, Arrows {arrows}, Rations {rations}, Wealth {wealth}.", state)
  say("You are {hunger}, with +{unfed} on the next hunger roll. Orcs stabbed: {kills}.", state)
  if state.forward > 0 then
    say("You have +{forward} on your next action.", state)
  end

  show("heading", "Harm")
  for at, line in ipairs(lifespans) do
    show(at <= state.harm and "aside" or "text", "[{}] {}", at <= state.harm and "x" or " ", line)
  end

  if state.loot[1] then
    show("heading", "Loot")
  end
  for _, item in ipairs(state.loot) do
    narration.carried(item)
  end

  show_register(state)
  if not state.ending then
    show_prospects(state)
    narration.chamber(state)
    narration.orcs(state)
    narration.offer(state)
  end
end)
