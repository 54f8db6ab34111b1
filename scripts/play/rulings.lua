-- What the GM has ruled about a move to come: for whoever moves next, or for one character.

local rulings = {}

---@class Ruling
---@field bonus? integer
---@field why? string
---@field band? string
---@field actor? table

---@param gm table `state.gm`, which is itself the ruling for anybody.
---@param actor? table
---@return Ruling?
local function own(gm, actor)
  for _, ruling in ipairs(gm) do
    if ruling.actor == actor then
      return ruling
    end
  end
  return nil
end

---The ruling to add to.
---@param state table
---@param actor? table
---@return Ruling
function rulings.open(state, actor)
  state.gm = state.gm or {}
  if actor and not own(state.gm, actor) then
    table.insert(state.gm, { actor = actor })
  end
  return own(state.gm, actor) or state.gm
end

---Takes what the GM has granted the next move, and the next of whoever is up.
---@param state table It has a `gm`.
---@return integer? amount
---@return string? why
function rulings.spend_bonus(state)
  local amount, why
  for _, ruling in ipairs({ state.gm, own(state.gm, state.actor) }) do
    if ruling.bonus then
      amount, why = (amount or 0) + ruling.bonus, why and why .. " and " .. ruling.why or ruling.why
      ruling.bonus, ruling.why = nil, nil
    end
  end
  return amount, why
end

---@param state table It has a `gm`.
---@param bands table<string, table> By id.
---@return table? band
function rulings.spend_band(state, bands)
  local ruling = own(state.gm, state.actor)
  ruling = ruling and bands[ruling.band] and ruling or state.gm
  local band = bands[ruling.band]
  if band then
    ruling.band = nil
  end
  return band
end

return rulings
