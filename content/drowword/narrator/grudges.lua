-- A keeper who was robbed knows you, has taken precautions, and has a different weakness.

local approach_to = require("narrator.approaches")
local tables = require("narrator.tables.folk")
local telling = require("narrator.telling")

local RETURNS_PER_NIGHT = 4

---@class drowword.Grudge
---@field took string The latest thing.
---@field times integer
---@field weak_to? string Their weakness at the time.
---@field has_lost_dearest? boolean

local grudges = {}

---@param state table
---@param scene table
---@param took string
function grudges.remember(state, scene, took)
  local robbed, name = state.chronicle.robbed, telling.name_of(scene.who)
  local grudge = robbed[name] or { times = 0 }
  robbed[name], grudge.times, grudge.took, grudge.weak_to = grudge, grudge.times + 1, took, scene.who.weak_to
  grudge.has_lost_dearest = grudge.has_lost_dearest or scene.is_dared
end

---@param state table
---@param who table
function grudges.forgive(state, who)
  state.chronicle.robbed[telling.name_of(who)] = nil
end

---Picks those who will be lying in wait tonight, with the least robbed last in the list and so first to come.
---@param state table
---@return table[] rows
function grudges.choose(state)
  local robbed, once, often = state.chronicle.robbed, {}, {}
  for _, row in ipairs(next(robbed) and shuffled(tables.folk) or {}) do
    local grudge = robbed[telling.name_of(row)]
    if grudge then
      table.insert(grudge.times == 1 and once or often, row)
    end
  end
  table.move(once, 1, #once, #often + 1, often)
  return table.move(often, math.max(1, #often - RETURNS_PER_NIGHT + 1), #often, 1, {})
end

---@param old? string
---@return table?
local function roll_weakness(old)
  for _ = 1, #tables.weaknesses do
    local row = tables.weaknesses:roll()
    if row and row.weak_to ~= old then
      return row
    end
  end
  return nil
end

---The keeper as a robbery has left them.
---@param state table
---@param who table
---@param grudge drowword.Grudge
---@return table
function grudges.make_wary(state, who, grudge)
  local new = { text = who.new_weakness, weak_to = who.new_weak_to, beaten = who.newly_beaten }
  local precaution = who.precaution
  if grudge.times > 1 or not new.weak_to then
    new = roll_weakness(grudge.weak_to) or {}
    precaution = grudge.weak_to and telling.next_line(state, approach_to(grudge.weak_to), "precautions")
  end
  return sporran.new(who, {
    precaution = precaution or false,
    weakness = new.text or false,
    weak_to = new.weak_to or false,
    beaten = new.beaten or false,
    fair_guess = false,
  })
end

return grudges
