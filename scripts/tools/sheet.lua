-- The sheet of a game that says none of its own: each value beside its name, with tables indented below theirs.

local host = require("host")
local live = require("play.live")
local ordered = require("sandbox.ordered")
local text = require("play.text")

local DEEPEST, MOST_LINES, MOST_IN_A_LINE = 6, 200, 100

---@param ledger sporran.Ledger
---@return table
local function counters_of(ledger)
  local owners = {}
  for _, grant in ipairs(ledger:entries()) do
    owners[grant.owner] = owners[grant.owner] or {}
    owners[grant.owner][grant.name] = ledger:get(grant.owner, grant.name)
  end
  return owners
end

---A bag tells only how much is in it, since `bag` shows the rest.
---@param value any
---@return any
local function as_plain(value)
  return host.is_bag(value) and ("%d left"):format(#value)
    or host.is_draw(value) and value:ids()
    or host.is_ledger(value) and counters_of(value)
    or value
end

---@param value any
---@return boolean
local function has_name(value)
  return type(value) == "table" and (value.name or value.text or value.id) ~= nil
end

---Whether there is nothing to tell of a value but its name.
---@param value any
---@return boolean
local function is_simple(value)
  return type(value) ~= "table" or has_name(value) and live.rules.paths[value] ~= nil
end

---@param value table
---@param keys any[]
---@return string? line For a list of simple values.
local function in_a_line(value, keys)
  local items = {}
  for at, key in ipairs(keys) do
    if key ~= at or type(value[at]) == "userdata" or not is_simple(value[at]) then
      return nil
    end
    items[at] = at <= MOST_IN_A_LINE and text.display(value[at]) or nil
  end
  local more = #keys > #items and (" and %d more"):format(#keys - #items) or ""
  return keys[1] and table.concat(items, ", ") .. more or "none"
end

---@param lines string[]
---@param label string
---@param value any
---@param depth integer
---@param seen table<table, true> A table that is met again is only named.
local function add_lines(lines, label, value, depth, seen)
  value = as_plain(value)
  local lead = ("  "):rep(depth) .. label .. ":"
  if is_simple(value) or seen[value] or depth == DEEPEST then
    local is_told = type(value) ~= "table" or has_name(value)
    lines[#lines + 1] = lead .. " " .. (is_told and text.display(value) or "...")
    return
  end
  local keys = ordered.keys(value)
  local line = not has_name(value) and in_a_line(value, keys)
  local name = line or has_name(value) and text.display(value)
  lines[#lines + 1], seen[value] = name and lead .. " " .. name or lead, not line or nil
  for _, key in ipairs(line and {} or keys) do
    if #lines >= MOST_LINES then
      lines[MOST_LINES + 1] = "..."
      return
    elseif not name or value[key] ~= name then
      add_lines(lines, text.display(key), value[key], depth + 1, seen)
    end
  end
end

---@param values table
return function(values)
  for key, value in ordered.pairs(values) do
    local lines = {}
    add_lines(lines, text.display(key), value, 0, {})
    text.say(table.concat(lines, "\n"))
  end
end
