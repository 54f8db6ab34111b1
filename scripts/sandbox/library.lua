-- The part of Lua's standard library that mods get: no files, no clock, no addresses, and no call that
-- the limit on work cannot interrupt.

local frozen = require("sandbox.frozen")
local host = require("host")
local lists = require("sandbox.lists")
local ordered = require("sandbox.ordered")

local contents = frozen.contents

local LONGEST_STRING = 1 << 26
local FORBIDDEN_EVENTS = { __gc = true, __close = true, __mode = true }

local raw_format, raw_rep = string.format, string.rep

---@param value any
---@return string
local function plain_tostring(value)
  local kind, meta = type(value), debug.getmetatable(value)
  if (kind == "table" or kind == "function") and not (meta and meta.__tostring) then
    return kind
  end
  return tostring(value)
end

---@param make fun(...: any): function, ...
---@return function
local function never_kept(make)
  return function(...)
    if not frozen.is_loading then
      return make(...)
    end
    local iterator, subject, first = make(...)
    return frozen.while_loading(iterator), subject, first
  end
end

-- These replace the real ones, which any string's methods would otherwise reach.

---@param template string
---@param ... any
---@return string
local function format(template, ...)
  local values = table.pack(...)
  for at = 1, values.n do
    local kind = type(values[at])
    if kind == "table" or kind == "function" then
      values[at] = plain_tostring(values[at])
    end
  end
  if type(template) == "string" and template:gsub("%%%%", ""):find("%%[-%d]*p") then
    error("%p shows an address, which differs from run to run.", 2)
  end
  return raw_format(template, table.unpack(values, 1, values.n))
end

---@param text string
---@param times integer
---@param separator? string
---@return string
local function rep(text, times, separator)
  if math.max(1, #(text .. (separator or ""))) * (times + 0.0) > LONGEST_STRING then
    error("string.rep would use too much memory: it makes at most 64 MB.", 2)
  end
  return raw_rep(text, times, separator)
end

rawset(string, "format", format)
rawset(string, "gmatch", never_kept(string.gmatch))
rawset(string, "rep", rep)
rawset(string, "dump", nil)

---@param ok boolean
---@param ... any
---@return boolean
---@return any ...
local function unless_stopped(ok, ...)
  if ok then
    return true, ...
  end
  -- A question, a refusal or a limit travels as an error, and must not be swallowed.
  return false, host.caught((...))
end

---@param action function
---@param ... any
---@return boolean
---@return any ...
local function guarded_pcall(action, ...)
  return unless_stopped(pcall(action, ...))
end

---@param handler function
---@param ok boolean
---@param ... any
---@return boolean
---@return any ...
local function handled(handler, ok, ...)
  if ok then
    return true, ...
  end
  return false, (handler((...)))
end

---@param target table
---@param given? table
---@return table
local function set_metatable(target, given)
  local old = debug.getmetatable(target)
  if type(target) ~= "table" or (given ~= nil and type(given) ~= "table") then
    error("setmetatable takes a table, and a table or nil.", 2)
  elseif contents[target] or (old and not old.given) then
    error("This table is read-only, so its metatable cannot be set.", 2)
  end
  -- A private copy, because freezing `given` would hide its fields from Lua.
  local meta = given and { given = given }
  for event, handler in next, given and (contents[given] or given) or {} do
    if FORBIDDEN_EVENTS[event] then
      error(event .. " is not available to mods.", 2)
    elseif meta and type(event) == "string" and event:find("^__") then
      meta[event] = handler
    end
  end
  if meta and meta.__call ~= nil and type(meta.__call) ~= "function" then
    -- Lua would follow a chain of these inside one instruction.
    local callee = meta.__call
    meta.__call = function(...)
      return callee(...)
    end
  end
  if frozen.is_loading then
    host.note_metatable()
  end
  return debug.setmetatable(target, meta)
end

---@param low? integer
---@param high? integer
---@return number
local function random(low, high)
  if low == nil then
    return (host.below(1 << 53) - 1) / (1 << 53)
  elseif high == nil then
    low, high = 1, low
  end
  local count = math.tointeger(high - low + 1)
  if not count or count < 1 then
    error("math.random needs whole numbers, the lower one first.", 2)
  end
  return low + host.below(count) - 1
end

---@param source table
---@param changes table
---@return table
local function changed(source, changes)
  for name, value in next, source do
    changes[name] = changes[name] or value
  end
  return changes
end

---@type table<string, any>
return {
  _VERSION = _VERSION,
  assert = assert,
  error = error,
  ipairs = ipairs,
  next = ordered.next,
  pairs = never_kept(ordered.pairs),
  pcall = guarded_pcall,
  rawequal = rawequal,
  select = select,
  setmetatable = set_metatable,
  tonumber = tonumber,
  tostring = plain_tostring,
  type = type,
  getmetatable = function(value)
    local meta = debug.getmetatable(value)
    return meta and meta.given
  end,
  xpcall = function(action, handler, ...)
    return handled(handler, guarded_pcall(action, ...))
  end,
  string = string,
  utf8 = utf8,
  -- The game's seed decides, so a habitual call to randomseed does nothing.
  math = changed(math, { random = random, randomseed = function() end }),
  table = changed(table, changed(lists, { sort = ordered.sort })),
}
