-- Checks a table's keys and types against what was declared, so that a slip is caught and never ignored.

local host = require("host")
local ordered = require("sandbox.ordered")

local contents = require("sandbox.frozen").contents

local fields = {}

---@class FieldType
---@field accepts table<string, boolean> By Lua type.
---@field says string
---@field optional boolean
---@field unless? string An entry that has this field can do without.
---@field whole? boolean
---@field names? string The list whose ids it holds.
---@field keyed_by? string The list whose ids are its keys.

---@alias Fields table<string, FieldType>

local NOUNS = {
  string = "text in quotes",
  number = "a number",
  integer = "a whole number",
  boolean = "true or false",
  table = "a table",
  ["function"] = "a function",
  any = "anything",
}

---@param written any Such as "number", "string|function?", "id:bands" or "keys:moves".
---@return FieldType?
local function parse_type(written)
  if type(written) ~= "string" then
    return nil
  end
  local parsed, nouns = { accepts = {}, optional = written:sub(-1) == "?" }, {}
  for part in written:gmatch("[^|? ]+") do
    local names, keyed_by = part:match("^id:(.+)"), part:match("^keys:(.+)")
    parsed.names, parsed.keyed_by = parsed.names or names, parsed.keyed_by or keyed_by
    part = names and "string" or keyed_by and "table" or part
    if not NOUNS[part] then
      return nil
    end
    parsed.whole = parsed.whole or part == "integer"
    parsed.accepts[part == "integer" and "number" or part] = true
    nouns[#nouns + 1] = NOUNS[part]
  end
  parsed.says = table.concat(nouns, " or ")
  return parsed
end

---@type table<string, FieldType>
local parsed_types = {}

---What does not depend on the value being checked is worked out once.
---@type table<Fields, { required: string[], hints: table<string, string> }>
local summaries = setmetatable({}, { __mode = "k" })

---@param declared Fields
---@return { required: string[], hints: table<string, string> }
local function summary_of(declared)
  if not summaries[declared] then
    local required = {}
    for name, kind in next, declared do
      required[#required + 1] = not kind.optional and name or nil
    end
    summaries[declared] = { required = required, hints = {} }
  end
  return summaries[declared]
end

---Reads a declaration such as `{ wealth = "number?" }`.
---@param written table<string, string>
---@param into? Fields
---@return Fields
function fields.declare(written, into)
  if type(written) ~= "table" then
    error('Fields are declared in a table, as in { cursed = "boolean?" }.', 0)
  end
  into = into or {}
  summaries[into] = nil
  for _, name in ipairs(ordered.keys(written)) do
    local kind = written[name]
    into[name] = parsed_types[kind] or parse_type(kind)
    parsed_types[kind] = into[name]
    if type(name) ~= "string" or not into[name] then
      local kinds = table.concat(ordered.keys(NOUNS), ", ")
      error(('Declare a field as name = "type", not %s = %s. The types are %s.'):format(name, kind, kinds), 0)
    end
  end
  return into
end

---Declares fields that are not demanded of an entry which has the field `other`.
---@param other string
---@param written table<string, string>
---@param into Fields
function fields.declare_unless(other, written, into)
  fields.declare(written, into)
  for name in next, written do
    into[name] = setmetatable({ unless = other }, { __index = into[name] })
  end
end

---@param value any
---@return string
function fields.describe(value)
  if type(value) == "string" then
    return ('the text "%s"'):format(host.excerpt(value))
  end
  return (type(value) == "table" or type(value) == "function") and NOUNS[type(value)] or tostring(value)
end

---@param kind FieldType
---@param value any
---@param has_dice? boolean
---@return boolean?
local function fits(kind, value, has_dice)
  local actual = type(value)
  if kind.accepts[actual] then
    return not (kind.whole and actual == "number" and not math.tointeger(value))
  end
  return kind.accepts.any or (has_dice and kind.accepts.number and actual == "string" and host.is_dice(value))
end

---@class Leeway
---@field dice? boolean A number may be written as dice.
---@field extras? boolean Other fields are allowed, unless they look like slips.
---@field unread? boolean Other fields are allowed, whatever they look like.
---@field rows? boolean Numbered entries are allowed.
---@field partial? boolean Required fields may be missing.

---@param key any
---@param value any
---@param declared Fields
---@param leeway Leeway
---@return string?
local function fault_in(key, value, declared, leeway)
  local kind = declared[key]
  if kind then
    if not fits(kind, value, leeway.dice) then
      local dice = leeway.dice and kind.accepts.number and ' or dice such as "1d6"' or ""
      return ("`%s` must be %s%s, not %s."):format(key, kind.says, dice, fields.describe(value))
    end
  elseif type(key) ~= "string" then
    if not (leeway.rows and math.type(key) == "integer") then
      return ("%s has no field name before it."):format(fields.describe(value))
    end
  elseif not leeway.unread then
    local hints = summary_of(declared).hints
    local hint = hints[key] or host.did_you_mean(key, ordered.keys(declared))
    hints[key] = hint
    if hint ~= "" then
      return ("`%s` is not one of its fields.%s"):format(key, hint)
    elseif not leeway.extras then
      return ("`%s` is not one of its fields, which are %s."):format(key, table.concat(ordered.keys(declared), ", "))
    end
  end
  return nil
end

---@class Fault
---@field key any
---@field message string

---What is wrong with `value`, in the order of its keys. Nil if nothing is.
---@param value table
---@param declared Fields
---@param leeway Leeway
---@return Fault[]?
function fields.faults(value, declared, leeway)
  local by_key
  for key, inner in next, contents[value] or value do
    local kind = declared[key]
    local is_sound = kind and not kind.whole and kind.accepts[type(inner)]
    local message = not is_sound and fault_in(key, inner, declared, leeway)
    if message then
      by_key = by_key or {}
      by_key[key] = message
    end
  end
  -- A missing field is most often the misspelt one above.
  if not by_key and not leeway.partial then
    for _, key in ipairs(summary_of(declared).required) do
      local other = declared[key].unless
      if value[key] == nil and not (other and value[other]) then
        by_key = by_key or {}
        by_key[key] = ("it needs `%s`, which is %s."):format(key, declared[key].says)
      end
    end
  end
  if not by_key then
    return nil
  end
  local faults = {}
  for _, key in ipairs(ordered.keys(by_key)) do
    faults[#faults + 1] = { key = key, message = by_key[key] }
  end
  return faults
end

---`faults` is slow for a very long table, so its columns are first sifted for values that may not fit.
---@param declared Fields
---@param rows table[] They may have any other fields.
---@param examples table<string, any> A value of each field that some row has.
---@return table<integer, true>
function fields.doubtful_rows(declared, rows, examples)
  local is_doubtful = {}
  for name, kind in next, declared do
    for at = 1, (not kind.optional or examples[name] ~= nil) and #rows or 0 do
      local value = rows[at][name]
      if not (value == nil and kind.optional or value ~= nil and fits(kind, value)) then
        is_doubtful[at] = true
      end
    end
  end
  return is_doubtful
end

---Raises the first fault of a table that was passed to a function.
---@param what string
---@param value any
---@param declared Fields
---@param leeway? Leeway
function fields.require(what, value, declared, leeway)
  if type(value) ~= "table" then
    error(("%s takes a table in { }, not %s."):format(what, fields.describe(value)), 0)
  end
  local faults = fields.faults(value, declared, leeway or {})
  if faults then
    error(("In %s: %s"):format(what, faults[1].message), 0)
  end
end

return fields
