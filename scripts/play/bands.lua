-- Bands turn a number into a result: each covers from its `from` up to the next band's.

local live = require("play.live")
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
---@return table view
function bands.attach(list)
  local items, found = list.items, {}
  list.bands = true

  local function find(_, number)
    local state = live.state or error("Bands are looked up during play, inside a rule.", 2)
    local forced = state.gm and list.by_key[state.gm.band]
    if forced then
      state.gm.band = nil
      text.show("aside", "The GM rules that it is {}.", forced.name or forced.id)
      return forced
    end
    local band = found[number]
    if not band then
      if type(number) ~= "number" then
        error("find takes the number to look up, as in bands:find(total).", 2)
      end
      band = search(items, number)
      if math.type(number) == "integer" and math.abs(number) < 1000 then
        found[number] = band
      end
    end
    return band
  end

  rawset(items, "find", find)
  return list.view
end

return bands
