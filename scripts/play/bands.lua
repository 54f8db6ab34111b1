-- Bands turn a number into a result: each covers from its `from` up to the next band's.

local live = require("play.live")
local rulings = require("play.rulings")
local text = require("play.text")

local bands = {}

---@param items table[]
---@param number number
---@return table
local function search(items, number)
  local best, lowest
  for _, band in ipairs(items) do
    if band.from <= number and (not best or band.from >= best.from) then
      best = band
    end
    if not lowest or band.from < lowest.from then
      lowest = band
    end
  end
  return best or lowest
end

---Gives a list its `find` method.
---@param list Collection
---@param obeys_gm boolean
---@return table view
function bands.attach(list, obeys_gm)
  local items, found = list.items, {}
  list.bands, list.obeys_gm = true, obeys_gm

  ---@param number number
  ---@return table
  local function look_up(number)
    if not live.state then
      error("Bands are looked up during play, inside a rule.", 3)
    elseif type(number) ~= "number" then
      error("find takes the number to look up, as in bands:find(total).", 3)
    end
    local band = search(items, number)
    if math.type(number) == "integer" and math.abs(number) < 1000 then
      found[number] = band
    end
    return band
  end

  local function find(_, number)
    return found[number] or look_up(number)
  end

  local function find_unless_forced(_, number)
    local state = live.state
    local forced = state and state.gm and rulings.spend_band(state, list.by_key)
    if not forced then
      return found[number] or look_up(number)
    end
    text.show("aside", "The GM rules that it is {}.", forced.name or forced.id)
    return forced
  end

  rawset(items, "find", obeys_gm and find_unless_forced or find)
  return list.view
end

return bands
