-- Iteration and sorting that give the same order in every run. Lua's own depend on addresses and clocks.

local host = require("host")

local contents = require("sandbox.frozen").contents

local next, type = next, type

local ordered = {}

local RANKS = { number = 1, string = 2, boolean = 3 }

---@param key any
---@return integer rank
---@return number|string
local function sort_key(key)
  local rank = RANKS[type(key)]
  if rank == 3 then
    return rank, key and 1 or 0
  elseif rank then
    return rank, key
  end
  local label = type(key) == "table" and (key.name or key.id)
  if type(label) ~= "string" then
    error("These keys have no fixed order. Use names, numbers, or tables that have a name or an id.", 0)
  end
  return 4, label
end

---@param a any
---@param b any
---@return boolean
local function precedes(a, b)
  local rank_a, key_a = sort_key(a)
  local rank_b, key_b = sort_key(b)
  if rank_a ~= rank_b then
    return rank_a < rank_b
  elseif key_a == key_b and not rawequal(a, b) then
    error(('Two keys are both called "%s", so they have no fixed order.'):format(key_a), 0)
  end
  return key_a < key_b
end

---@param value any
---@param name string
---@return table
local function held_by(value, name)
  if type(value) ~= "table" then
    error(("%s needs a table, not %s."):format(name, value == nil and "nil" or "a " .. type(value)), 3)
  end
  return contents[value] or value
end

---The keys of a table: numbers rising, then strings in alphabetical order.
---@param target table
---@return any[]
function ordered.keys(target)
  local keys, count, strings, numbers = {}, 0, 0, 0
  for key in next, contents[target] or target do
    count = count + 1
    keys[count] = key
    local kind = type(key)
    if kind == "string" then
      strings = strings + 1
    elseif kind == "number" then
      numbers = numbers + 1
    end
  end
  table.sort(keys, strings < count and numbers < count and precedes or nil)
  return keys
end

---@param target table
---@return fun(): any, any
function ordered.pairs(target)
  local held = held_by(target, "pairs")
  local meta = debug.getmetatable(target)
  if meta and meta.__pairs then
    return meta.__pairs(target)
  end
  local keys, at = ordered.keys(target), 0
  return function()
    repeat
      at = at + 1
    until keys[at] == nil or held[keys[at]] ~= nil
    if keys[at] ~= nil then
      return keys[at], held[keys[at]]
    end
    return nil
  end
end

---Where each loop with `next` has come to, so that it need not search again. A command's end forgets them.
---@type table<table, { keys: any[], at: integer, command: integer }>
local cursors = setmetatable({}, { __mode = "k" })

---@param held table
---@return any
local function first_key(held)
  local first, kind
  for key in next, held do
    if type(key) ~= kind then
      if first == nil or precedes(key, first) then
        first, kind = key, (type(key) == "string" or type(key) == "number") and type(key)
      end
    elseif key < first then
      first = key
    end
  end
  return first
end

---@param target table
---@param after any
---@return any key
---@return any value
function ordered.next(target, after)
  local held, cursor = held_by(target, "next"), cursors[target]
  local key
  if after == nil then
    key, cursors[target] = first_key(held), nil
  else
    if not (cursor and cursor.command == host.commands_done() and cursor.keys[cursor.at] == after) then
      cursor = { keys = ordered.keys(held), at = 0, command = host.commands_done() }
      while cursor.keys[cursor.at + 1] ~= nil and not precedes(after, cursor.keys[cursor.at + 1]) do
        cursor.at = cursor.at + 1
      end
      cursors[target] = cursor
    end
    repeat
      cursor.at = cursor.at + 1
      key = cursor.keys[cursor.at]
    until key == nil or held[key] ~= nil
  end
  if key == nil then
    return nil
  end
  return key, held[key]
end

---@param a any
---@param b any
---@return boolean
local function less(a, b)
  return a < b
end

---A merge sort, so that ties keep their order.
---@param list any[]
---@param before? fun(a: any, b: any): boolean
function ordered.sort(list, before)
  held_by(list, "table.sort")
  before = before or less
  local count, width = #list, 1
  local from, to = {}, {}
  for at = 1, count do
    from[at] = list[at]
  end
  while width < count do
    for start = 1, count, 2 * width do
      local middle, stop = math.min(start + width, count + 1), math.min(start + 2 * width, count + 1)
      local left, right = start, middle
      for at = start, stop - 1 do
        if left < middle and (right >= stop or not before(from[right], from[left])) then
          to[at], left = from[left], left + 1
        else
          to[at], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  for at = 1, count do
    list[at] = from[at]
  end
end

return ordered
