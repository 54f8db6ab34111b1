-- The GM's hand: giving and taking items, and setting anything in the view.

local orcstabber = require("orcstabber")

local lifespans, livings = orcstabber:get("lifespans"), orcstabber:get("livings")

orcstabber:gm({
  id = "give",
  help = "Give the champion a piece of Loot.",
  args = { { id = "item", from = "loot", text = "Which piece?" } },
  when = orcstabber.has_champion,
  run = orcstabber.give,
})

orcstabber:gm({
  id = "take",
  help = "Take a piece of Loot away, cursed or not.",
  args = { { id = "item", from = orcstabber.all_loot, text = "Which piece?" } },
  run = orcstabber.lose_loot,
})

---@param name string
---@param value any
---@param least integer
---@param most? integer
---@return integer
local function whole_number(name, value, least, most)
  most = most or 1000000
  local number = type(value) == "number" and math.tointeger(value)
  if not number or number < least or number > most then
    refuse("{} is a whole number from {} to {}.", name, least, most)
  end
  return number --[[@as integer]]
end

---@param id string
---@param list string
---@return table
local function entry_called(id, list)
  local ids = {}
  for _, entry in ipairs(orcstabber:get(list)) do
    if entry.id == id:lower() or tostring(entry.roll) == id then
      return entry
    end
    ids[#ids + 1] = entry.id
  end
  return refuse('There is no "{}" in {}, which has {}.', id, list, ids) --[[@as table]]
end

---@param value any Ids with spaces or commas between them, or "none".
---@param list string
---@return table[]
local function entries_called(value, list)
  local entries = {}
  for id in tostring(value):gmatch("[^%s,]+") do
    entries[#entries + 1] = id ~= "none" and id ~= "0" and entry_called(id, list) or nil
  end
  return entries
end

---@type table<string, fun(state: table, value: any, name: string)>
local setters = {}

for _, count in ipairs({ "rations", "wealth", "armor", "arrows", "forward", "unfed", "depth", "kills" }) do
  setters[count] = function(state, value, name)
    state[name] = whole_number(name, value, 0)
  end
end

for fate, list in pairs({ lifespan = lifespans, living = livings }) do
  setters[fate] = function(state, value, name)
    if state.ending ~= "left" then
      refuse("{} is settled on leaving. Until then, set harm or wealth.", name)
    end
    state[name] = whole_number(name, value, 1, #list)
  end
end

function setters.stab(state, value, name)
  state.stab = whole_number(name, value, -100, 100)
end

function setters.harm(state, value, name)
  state.harm = whole_number(name, value, 0, #lifespans)
  if state.harm == #lifespans then
    orcstabber.die(state, "the GM")
  end
end

function setters.hunger(state, value)
  local hunger = tostring(value):lower()
  if hunger ~= "fed" and hunger ~= "hungry" and hunger ~= "starving" then
    refuse("hunger is fed, hungry or starving.")
  end
  state.hunger = hunger
end

function setters.background(state, value)
  state.background = entry_called(tostring(value), "backgrounds")
end

function setters.motive(state, value)
  state.motive = entry_called(tostring(value), "motives")
  state.stab = state.motive.stab or 0
end

function setters.chamber(state, value)
  local entrance = orcstabber:get("places")[1]
  state.chamber, state.tried = value == entrance.id and entrance or entry_called(tostring(value), "chambers"), false
end

function setters.orcs(state, value)
  state.orcs = {}
  for _, orc in ipairs(entries_called(value, "orcs")) do
    orcstabber.add_orc(state, orc)
  end
end

function setters.loot(state, value)
  while state.loot[1] do
    orcstabber.lose_loot(state, state.loot[1])
  end
  for _, item in ipairs(entries_called(value, "loot")) do
    orcstabber.give(state, item)
  end
end

orcstabber:on("set", "set", function(state, value, path)
  local name = path:lower()
  if not setters[name] then
    return false
  end
  local has_champion, why_not = orcstabber.has_champion(state)
  if not has_champion then
    refuse(why_not)
  end
  setters[name](state, value, name)
  return true
end)
