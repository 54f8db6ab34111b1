-- Paying for things. The published game has nothing to buy, so this is here for mods.

local orcstabber = require("orcstabber")

---@param items table[]
---@return number
local function worth_of(items)
  local worth = 0
  for _, item in ipairs(items) do
    worth = worth + (item.wealth or 0)
  end
  return worth
end

---The Wealth that is not tied up in Loot.
---@param state table
---@return number
function orcstabber.purse(state)
  return state.wealth - worth_of(state.loot)
end

---The cheapest piece that covers what is owed, or else the dearest.
---@param state table
---@param owed number
---@return table
local function next_to_sell(state, owed)
  local items = orcstabber.droppable(state)
  table.sort(items, function(a, b)
    return (a.wealth or 0) < (b.wealth or 0)
  end)
  for _, item in ipairs(items) do
    if (item.wealth or 0) >= owed then
      return item
    end
  end
  return items[#items]
end

---Pays from the purse, and sells Loot at its full value for the rest. It refuses the command if that is not enough.
---@param state table
---@param price number
function orcstabber.spend(state, price)
  if type(price) ~= "number" or price < 0 then
    error("spend takes the state and then a price of 0 or more, as in orcstabber.spend(state, 3).", 2)
  end
  local purse = orcstabber.purse(state)
  local means = math.max(0, purse + worth_of(orcstabber.droppable(state)))
  if price > means then
    refuse("That costs {} Wealth, and you can raise only {}.", price, means)
  elseif price == 0 then
    return
  end
  while purse < price do
    local item, at = orcstabber.carried(state, next_to_sell(state, price - purse))
    ---@cast item table
    table.remove(state.loot, at)
    purse = purse + item.wealth
    show("aside", "Sold: {} ({} Wealth).", item, item.wealth)
  end
  state.wealth = state.wealth - price
  show("aside", "You pay {} Wealth, and have {} left.", price, state.wealth)
end
