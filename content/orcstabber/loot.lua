-- Gaining, carrying, using and losing Loot.

local orcstabber = require("orcstabber")
local narration = require("story.narration")
local loot = require("tables.loot")

local apply, add_bonus = orcstabber.apply, orcstabber.add_bonus
local new = sporran.new

orcstabber:state({ loot = {} })

---`state.loot_gone` counts what has been found and is not carried, so that the story knows it again.
---@param state table
---@param item table
local function note_as_gone(state, item)
  local gone, name = state.loot_gone or {}, item.id or item.text or ""
  state.loot_gone, gone[name] = gone, (gone[name] or 0) + 1
end

local on_loot = orcstabber:hook("loot", "(state, item): Loot is found; return another item, or false for none")

---@param state table
---@param item table
local function take(state, item)
  aloud(narration.find, state, item)
  local gives, wealth = item.gives, item.wealth
  -- What only gives something is used up on the spot.
  if not gives or wealth or item.use or item.bonus or item.cursed then
    -- It keeps the value that it was counted at, even if its row is edited later.
    local carried = state.loot
    carried[#carried + 1] = new(item, { wealth = wealth or 0 })
    state.wealth = state.wealth + (wealth or 0)
  else
    note_as_gone(state, item)
  end
  if gives then
    apply(state, gives, item)
  end
end

---@param state table
---@param item? table
---@param ... table A row may give several.
local function find(state, item, ...)
  item = item and on_loot(state, item)
  if item then
    take(state, item)
  end
  if ... and not state.ending then
    return find(state, ...)
  end
end

---Rolls for each piece.
---@param state table
---@param count? integer
---@param from? sporran.Table Another table than `loot`.
function orcstabber.gain_loot(state, count, from)
  for _ = 1, count or 1 do
    if not state.ending then
      find(state, (from or loot):roll())
    end
  end
end

---@param amount integer|string|nil
---@return integer?
local function rolled(amount)
  return type(amount) == "string" and roll(amount) or amount --[[@as integer?]]
end

---Whether this is a row of `loot` as written, and not the result of rolling one.
---@param item table
---@return boolean
local function is_row(item)
  for _, row in ipairs(loot) do
    if row == item then
      return true
    end
  end
  return false
end

---Hands over one item as if its row had come up.
---@param state table
---@param item string|table An id in `loot`, or an item.
function orcstabber.give(state, item)
  if type(item) == "string" then
    item = orcstabber:get("loot", item)
  end
  if item.roll_on and is_row(item) then
    for _, id in ipairs(type(item.roll_on) == "table" and item.roll_on or { item.roll_on }) do
      orcstabber.gain_loot(state, rolled(item.times), orcstabber:get(id))
    end
  else
    find(state, new(item, { wealth = rolled(item.wealth), charges = rolled(item.charges) }))
  end
end

---@param state table
---@param wanted string|table An id, or an item.
---@return table? item
---@return integer? position
function orcstabber.carried(state, wanted)
  for at, item in ipairs(state.loot) do
    if item == wanted or item.id == wanted then
      return item, at
    end
  end
  return nil
end

---@param state table
---@param wanted string|table
---@return table?
local function remove(state, wanted)
  local item, at = orcstabber.carried(state, wanted)
  if item then
    note_as_gone(state, table.remove(state.loot, at))
    state.wealth = math.max(0, state.wealth - (item.wealth or 0))
  end
  return item
end

---Takes an item away, cursed or not.
---@param state table
---@param wanted string|table An id, or an item.
---@return table? lost
function orcstabber.lose_loot(state, wanted)
  local item = remove(state, wanted)
  if item then
    show("aside", "Gone: {} ({} Wealth).", item, item.wealth or 0)
  end
  return item
end

---@param state table
---@return table[]
function orcstabber.all_loot(state)
  return state.loot
end

---@param keeps fun(item: table, state: table): any
---@return fun(state: table): table[]
local function carried_where(keeps)
  return function(state)
    local items = {}
    for _, item in ipairs(state.loot) do
      items[#items + 1] = keeps(item, state) and item or nil
    end
    return items
  end
end

orcstabber.droppable = carried_where(function(item)
  return not item.cursed
end)

orcstabber.usable = carried_where(function(item, state)
  return item.use and (not item.usable or item.usable(state))
end)

---@param state table
---@return table?
function orcstabber.cheapest_loot(state)
  local cheapest
  for _, item in ipairs(orcstabber.droppable(state)) do
    if not cheapest or (item.wealth or 0) < (cheapest.wealth or 0) then
      cheapest = item
    end
  end
  return cheapest
end

orcstabber:on("bonus", "loot", function(state, move)
  local items = state.loot
  for at = 1, #items do
    if items[at].bonus then
      add_bonus(items[at], move)
    end
  end
end)

orcstabber:command({
  id = "use",
  help = "Use something that you carry. It is gone after its last charge.",
  args = { { id = "item", from = orcstabber.usable, text = "Use what?" } },
  when = function(state)
    return orcstabber.usable(state)[1] ~= nil, "Nothing that you carry is of any use just now."
  end,
  run = function(state, chosen)
    local _, at = orcstabber.carried(state, chosen)
    local item = new(chosen, { charges = (chosen.charges or 1) - 1 })
    state.loot[assert(at)] = item
    apply(state, item.use, item)
    if item.charges <= 0 then
      remove(state, item)
    else
      show("aside", "It has {} {charge/charges} left.", item.charges)
    end
  end,
})

orcstabber:command({
  id = "drop",
  help = "Leave a piece of Loot behind, unless it is cursed.",
  weight = 0.05,
  args = { { id = "item", from = orcstabber.all_loot, text = "Drop what?" } },
  when = function(state)
    return orcstabber.droppable(state)[1] ~= nil, state.loot[1] and "It is cursed, and stays." or "You have no Loot."
  end,
  run = function(state, item)
    if item.cursed then
      refuse("This is cursed, and stays: {}.", item)
    end
    orcstabber.lose_loot(state, item)
  end,
})
