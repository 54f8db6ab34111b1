-- What a mod's function can do, read from its code. The host says which names it uses, and here they are
-- looked up in what has really loaded.

local Rules = require("define.rules")
local host = require("host")
local live = require("play.live")
local outcomes = require("play.outcomes")
local places = require("define.places")

local contents = require("sandbox.frozen").contents

---@class Use
---@field kind "read"|"test"|"call"|"write"
---@field line integer
---@field upvalue? integer It starts from this upvalue, or else from one of the next two.
---@field module? string
---@field state? true
---@field keys string[]
---@field args (string|false)[]

---@class Comparison
---@field line integer
---@field parameter integer
---@field text string

---@class Uses
---@field uses Use[]
---@field comparisons Comparison[]
---@field spelt string[]
---@field blind string[] The methods that it calls on unknown values, with "" for any other call or write of those.

---A function of a mod, with what it uses.
---@class Code
---@field run function
---@field file string
---@field mod Mod
---@field uses Use[]
---@field blind? string[]

local ANY_KEY = "[]"

---@param code Code
---@param use Use
---@return string? name
---@return any value
local function root_of(code, use)
  if use.upvalue then
    return debug.getupvalue(code.run, use.upvalue)
  end
  return use.module, Rules.all[use.module] and Rules.all[use.module].game
end

---Follows a use's keys for as long as they are sure to lead somewhere.
---@param code Code
---@param use Use
---@return any value
---@return integer depth How many keys were followed.
---@return table? holder The table that the last key was looked up in.
local function follow(code, use)
  local value, holder = select(2, root_of(code, use)), nil
  for depth, key in ipairs(use.keys) do
    local held = type(value) == "table" and (contents[value] or value)
    if not held or key == ANY_KEY or (getmetatable(held) and rawget(held, key) == nil) then
      return value, depth - 1, holder
    end
    value, holder = held[key], value
  end
  return value, #use.keys, holder
end

---@param run function
---@return Code? code Nil for one of the engine's.
local function code_of(run)
  local source = debug.getinfo(run, "S").source
  local mod = places.owners[source]
  local found = mod and host.uses(run)
  return found and { run = run, file = source:sub(2), mod = mod, uses = found.uses, blind = found.blind }
end

---Whether `test` holds for any of these functions, or for any of the mods' that they name.
---@param roots function[]
---@param test fun(code: Code): boolean
---@return boolean
local function any_reached(roots, test)
  local work, seen, is_found = { table.unpack(roots) }, {}, false
  local function search()
    for _, run in ipairs(work) do
      local code = not seen[run] and code_of(run)
      local behind = not seen[run] and Rules.behind[run] or {}
      seen[run] = true
      table.move(behind, 1, #behind, #work + 1, work)
      if code and test(code) then
        is_found = true
        return
      end
      for _, use in ipairs(code and code.uses or {}) do
        local value, depth = follow(code --[[@as Code]], use)
        for _, named in next, use.keys[depth + 1] == ANY_KEY and contents[value] or { value } do
          work[#work + 1] = type(named) == "function" and not seen[named] and named or nil
        end
      end
    end
  end
  host.unmetered(search)
  return is_found
end

---The functions and methods of Lua's and of the engine's that change nothing.
local READS = {}
for name in
  ([[assert error ipairs next pairs rawequal select tonumber tostring type concat pack unpack
  abs ceil floor fmod max min modf sqrt tointeger byte char find format gmatch gsub len lower match rep reverse sub
  upper contains count entries get highest ids longest lowest spell total values words]]):gmatch("%S+")
do
  READS[name] = true
end

---The host notes these as a write of their first argument.
local WRITES_FIRST = { insert = true, remove = true, sort = true }

---@param code Code
---@return boolean
local function may_write(code)
  for _, method in ipairs(code.blind) do
    if not READS[method] then
      return true
    end
  end
  for _, use in ipairs(code.uses) do
    local keys, callee, depth, holder = use.keys, follow(code, use)
    local is_followed = depth == #keys
      and type(callee) == "function"
      and (Rules.behind[callee] or places.owners[debug.getinfo(callee, "S").source])
    local name, list = keys[#keys] or root_of(code, use), live.rules.by_view[holder]
    -- Looking up a band spends what the GM has ruled.
    local only_reads = READS[name] and not (list and list.obeys_gm) or WRITES_FIRST[name] and keys[#keys - 1] == "table"
    if use.kind == "write" or use.kind == "call" and not (is_followed or only_reads) then
      return true
    end
  end
  return false
end

---Whether a function is sure to change nothing and to use no chance.
---@param run function
---@return boolean
local function only_reads(run)
  return code_of(run) ~= nil and not any_reached({ run }, may_write)
end

---The hooks and lists whose functions never run after a move's outcome.
local NEVER_AFTER = { bots = true, metrics = true, splits = true, rules = true }
for hook in ("start before_move bonus after_gm view sheet prompt set"):gmatch("%S+") do
  NEVER_AFTER["on " .. hook] = true
end

---@param value any
---@return boolean
local function is_added(value)
  local owner = type(value) == "function" and places.owners[debug.getinfo(value, "S").source]
  return owner and owner ~= live.rules.place.mod or false
end

---The functions that mods have added to the game, which any command could come to call.
---@return function[]
local function added_functions()
  local found, work, seen = { live.rules.mechanic and live.rules.mechanic.run }, {}, {}
  for id, list in next, live.rules.lists do
    for _, entry in ipairs(NEVER_AFTER[id] and {} or list.items) do
      work[#work + 1] = not (id == "listeners" and NEVER_AFTER["on " .. entry.hook]) and entry or nil
    end
  end
  found[1] = is_added(found[1]) and found[1] or nil
  for _, holder in ipairs(work) do
    local is_command = live.rules.commands[holder] or live.rules.lists.gm.keys[holder]
    for key, value in next, contents[holder] do
      if not (is_command and (key == "run" or key == "args")) then
        found[#found + 1] = is_added(value) and value or nil
        if contents[value] and not seen[value] then
          work[#work + 1], seen[value] = value, true
        end
      end
    end
  end
  return found
end

---@param code Code
---@param wanted function
---@return boolean
local function names(code, wanted)
  for _, use in ipairs(code.uses) do
    if follow(code, use) == wanted then
      return true
    end
  end
  return false
end

---@param code Code
---@return boolean
local function may_overturn(code)
  local is_games_own = code.mod == live.rules.place.mod
  return names(code, outcomes.outcome)
    or names(code, outcomes.refuse)
    or is_games_own and names(code, outcomes.final_outcome)
end

---By a command's entry, and under `true` for every command.
---@type table<table|true, boolean>
local overturns = {}

---Whether a mod's code could report an outcome, or refuse, after the game's own `final_outcome`.
---@param entry? table The running command's.
---@return boolean
local function mods_may_overturn(entry)
  if overturns[true] == nil then
    host.unmetered(function()
      overturns[true] = any_reached(added_functions(), may_overturn)
    end)
  end
  if entry and overturns[entry] == nil then
    -- A rule that says `final_outcome` itself knows what it means.
    local code = is_added(entry.run) and code_of(entry.run)
    overturns[entry] = code and not names(code, outcomes.final_outcome) and any_reached({ entry.run }, may_overturn)
  end
  return overturns[true] or overturns[entry] or false
end

return {
  ANY_KEY = ANY_KEY,
  any_reached = any_reached,
  code_of = code_of,
  follow = follow,
  mods_may_overturn = mods_may_overturn,
  only_reads = only_reads,
  root_of = root_of,
}
