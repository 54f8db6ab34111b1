-- Calls code that may only look at the game: a `when`, a view, or what `aloud` is given. Each driver calls
-- these a different number of times, so one that changed anything would give each a different game.

local host = require("host")
local live = require("play.live")
local places = require("define.places")

local looking = {}

local MISTAKE = "This code may only look at the game, but it changes the state. Do that in a move or a command, "
  .. "outside any `when`, `aloud` or view."

---Comparing the state is slow, so a function that is called this often has its code read instead.
local CALLS_BEFORE_READING = 20

---How often each function has been called, or true once its code shows that it changes nothing.
---@type table<function, integer|true>
local record = setmetatable({}, { __mode = "k" })

---The function that was last caught, and the line at which it made its change.
---@type string?, { file: string, line: integer }?
local suspect, culprit

---@param action function
---@return string
local function address_of(action)
  local info = debug.getinfo(action, "S")
  return info.source .. ":" .. info.linedefined
end

---Compares the state after every line. The host runs a command again when a change is first seen.
---@param action function
---@param ... any
---@return any ...
local function line_by_line(action, ...)
  local mark, lines_left, last = host.mark(), 2000, nil
  debug.sethook(function(_, line)
    local source = debug.getinfo(2, "S").source
    lines_left = lines_left - 1
    if lines_left < 0 or last and not host.is_unchanged(mark) then
      culprit = lines_left >= 0 and last or nil
      debug.sethook()
    elseif places.owners[source] then
      last = { file = source:sub(2), line = line }
    end
  end, "l")
  local results = table.pack(action(...))
  return table.unpack(results, 1, results.n)
end

---@param action function
---@param band string The outcome before the call.
---@param is_unchanged boolean
---@param ... any
---@return any ...
local function verdict(action, band, is_unchanged, ...)
  if not is_unchanged or live.band ~= band then
    local info = debug.getinfo(action, "S")
    local own = places.owners[info.source] and { file = info.source:sub(2), line = info.linedefined }
    suspect = address_of(action)
    host.fail_at(culprit or own or live.rules.place, MISTAKE)
  end
  return ...
end

---@param action function
---@param ... any
---@return any ...
function looking.call(action, ...)
  local calls = record[action]
  if calls == true then
    return action(...)
  end
  record[action] = calls == CALLS_BEFORE_READING and require("tools.code").only_reads(action) or (calls or 0) + 1
  culprit = nil
  if suspect and suspect == address_of(action) then
    return verdict(action, live.band, host.only_looking(line_by_line, action, ...))
  end
  return verdict(action, live.band, host.only_looking(action, ...))
end

---For a function of the engine's, whose code is not read.
---@param action function
function looking.trust(action)
  record[action] = true
end

return looking
