-- Fits the columns of a table file to the fields that a table declares. A spreadsheet was not written for
-- the game, so an unknown column is kept, and only what is likely to be lost gets a message.

local fields = require("define.fields")
local host = require("host")
local ordered = require("sandbox.ordered")
local shapes = require("define.shapes")

local columns = {}

local SWITCH = { yes = true, y = true, x = true, ["true"] = true, no = false, n = false, ["false"] = false }

---The declared fields that hold amounts, such as what a row is worth.
---@param declared Fields
---@return string[]
local function amounts_in(declared)
  local names = {}
  for name, kind in ordered.pairs(declared) do
    names[#names + 1] = kind.accepts.number and name ~= "roll" and name ~= "weight" and name ~= "times" and name or nil
  end
  return names
end

---@param value any
---@return boolean
local function is_amount(value)
  return type(value) == "number" or type(value) == "string" and host.is_dice(value)
end

---The field that a column fills.
---@param column string
---@param examples table<string, any> A value from each column.
---@param declared Fields
---@return string
local function field_for(column, examples, declared)
  -- "Wealth (gp)", "Cursed?" and "Hit points" fill `wealth`, `cursed` and `hit_points`.
  local without_unit = column:match("^(.-)%s*[(%[].*[)%]]$") or column
  local plain = without_unit:gsub("[%s?:*.]+$", ""):gsub("^is ", ""):gsub("[ -]", "_")
  local name = not declared[column] and declared[plain] and examples[plain] == nil and plain or column
  local accepts = declared[name] and declared[name].accepts
  local is_for_lua = accepts and not (accepts.string or accepts.number or accepts.boolean or accepts.any)
  return is_for_lua and name .. "_" or name
end

---@param list Collection
---@param examples table<string, any> By field.
---@param place Place
local function check_amounts(list, examples, place)
  local amounts = amounts_in(list.fields)
  for _, name in ipairs(amounts) do
    if examples[name] ~= nil then
      return
    end
  end
  for name, example in ordered.pairs(#amounts > 0 and examples or {}) do
    if not list.fields[name] and is_amount(example) then
      local hint = host.did_you_mean(name, amounts)
      local message = ('%s does not read a column "%s".'):format(list.id, name)
      if hint ~= "" then
        host.mistake(place, message .. hint)
      else
        local counted = table.concat(amounts, ", ")
        host.warn(("%s: %s The numbers that count in play are %s."):format(place.file, message, counted))
      end
    end
  end
end

---Warns of a column of words whose name is a slip for that of a field which no column fills.
---@param list Collection
---@param examples table<string, any> By field.
---@param place Place
local function check_spelling(list, examples, place)
  local unfilled = {}
  for name in ordered.pairs(list.fields) do
    unfilled[#unfilled + 1] = examples[name] == nil and not shapes.row[name] and name or nil
  end
  for name, example in ordered.pairs(examples) do
    local is_known = list.fields[(name:gsub("_$", ""))] or list.fields[name]
    local hint = not is_known and not is_amount(example) and host.did_you_mean(name, unfilled) or ""
    if hint ~= "" then
      host.warn(('%s: %s does not read a column "%s".%s'):format(place.file, list.id, name, hint))
    end
  end
end

---@param list Collection
---@param rows table[]
---@param place Place
---@return table<integer, true> is_doubtful The rows that may not fit even so.
function columns.fit(list, rows, place)
  local examples, by_field = {}, {}
  for at = 1, #rows do
    for column, value in next, rows[at] do
      examples[column] = examples[column] or value
    end
  end
  for column, example in ordered.pairs(examples) do
    local name = field_for(column, examples, list.fields)
    local is_switch = list.fields[name] and list.fields[name].accepts.boolean
    by_field[name] = example
    for _, row in ipairs((name ~= column or is_switch) and rows or {}) do
      local value, switch = row[column], SWITCH[tostring(row[column]):lower()]
      row[column] = nil
      row[name] = value
      if is_switch and switch ~= nil then
        row[name] = switch
      end
    end
  end
  check_amounts(list, by_field, place)
  check_spelling(list, by_field, place)
  return fields.doubtful_rows(list.fields, rows, by_field)
end

return columns
