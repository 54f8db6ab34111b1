-- Content is read-only once loaded. Only the game's state may change, so undo and saves miss nothing.

local host = require("host")

local getmetatable, setmetatable, next, type = debug.getmetatable, debug.setmetatable, next, type

local frozen = {}

---What each frozen table really holds. The table itself is emptied, so that every write is noticed.
---@type table<table, table>
local contents = setmetatable({}, { __mode = "k" })
frozen.contents = contents

local ADVICE = "Keep what changes in `state`, where undo and saves can see it."

---Set while mods load, when a list is changed through its game.
frozen.is_loading = true

---@type table<table, true>
frozen.environments = {}

---@param target table
---@param key any
local function refuse_write(target, key)
  if frozen.is_loading then
    error("This list is read-only. Change it with the game's add, replace, change and remove.", 2)
  elseif frozen.environments[target] then
    local message = "The global `%s` cannot be set during play. Put `local` before it if it is a scratch value. %s"
    error(message:format(key, ADVICE), 2)
  end
  local name = contents[target].id
  local what = type(name) == "string" and ('"%s" is content'):format(name) or "This table was made while loading"
  local copy = type(name) == "string" and " sporran.new(entry) makes a copy that can change." or ""
  local field = (type(key) == "string" or type(key) == "number") and ("`%s`"):format(key) or "a field"
  error(("Cannot set %s: %s, and is read-only during play. %s%s"):format(field, what, ADVICE, copy), 2)
end

---@param target table
---@return integer
local function length(target)
  return #contents[target]
end

---Makes an empty table a read-only window on `held`.
---@param target table
---@param held table
---@return table
function frozen.window(target, held)
  contents[target] = held
  return setmetatable(target, { __index = held, __newindex = refuse_write, __len = length, contents = contents })
end

local SHARED = {
  __index = function(target, key)
    return contents[target][key]
  end,
  __newindex = refuse_write,
  __len = length,
  contents = contents,
}

---A window with no metatable of its own, which is slower to read and much quicker to make. It is never thawed.
---@param held table It holds no table or function.
---@return table
function frozen.light_window(held)
  local target = setmetatable({}, SHARED)
  contents[target] = held
  return target
end

---Freezes one table where it stands, so that every reference to it is frozen too.
---@param target table
---@return table held What it holds.
function frozen.freeze(target)
  local held, own = {}, getmetatable(target)
  for key, value in next, target do
    held[key] = value
    target[key] = nil
  end
  frozen.window(target, held)
  if own then
    setmetatable(held, own)
    local meta = getmetatable(target)
    for event, handler in next, own do
      if event ~= "__index" and event ~= "__newindex" then
        meta[event] = handler
      end
    end
  end
  return held
end

---@class Watched
---@field holder function
---@field index integer
---@field value any

---A mod's file-level locals. Lua cannot stop a write to one, so they are compared after each command.
---@type Watched[]
local watched = {}

---Freezes all that can be reached from `roots`, through tables and through the mods' own functions.
---@param roots any[] Used up as the list of work.
function frozen.freeze_all(roots)
  frozen.is_loading = false
  local seen, count = {}, #roots

  ---@param holder function
  local function watch(holder)
    local info = debug.getinfo(holder, "Su")
    for index = 1, info.source:byte() == ("@"):byte() and info.nups or 0 do
      local id, _, value = debug.upvalueid(holder, index), debug.getupvalue(holder, index)
      if not seen[id] then
        seen[id] = true
        watched[#watched + 1] = { holder = holder, index = index, value = value }
        count = count + 1
        roots[count] = value
      end
    end
  end

  while count > 0 do
    local value = roots[count]
    count = count - 1
    local kind = not contents[value] and type(value)
    if kind == "function" and not seen[value] then
      seen[value] = true
      watch(value)
    elseif kind == "table" then
      local own = getmetatable(value)
      roots[count + 1] = own and own.given
      count = count + 1
      for key, inner in next, frozen.freeze(value) do
        if type(inner) ~= "string" or type(key) ~= "string" then
          roots[count + 1], roots[count + 2] = key, inner
          count = count + 2
        end
      end
    end
  end
end

---@type table[]
local thawed = {}

---Reading through a window takes three lookups. For a playtest, each table gets its fields back, and is
---compared with its frozen copy after each batch of games instead.
---@param is_kept table<table, true> Tables to leave frozen, since there are too many to compare.
function frozen.thaw(is_kept)
  for target, held in next, contents do
    if not is_kept[target] and not getmetatable(held) and getmetatable(target) ~= SHARED then
      for key, value in next, held do
        rawset(target, key, value)
      end
      local meta = getmetatable(target)
      meta.__index, meta.__len, thawed[#thawed + 1] = nil, nil, target
    end
  end
end

---@param a any
---@param b any
---@return boolean
local function differs(a, b)
  return a ~= b and (a == a or b == b)
end

---@return any key The first field that had been overwritten.
local function reset_thawed()
  local first
  for _, target in ipairs(thawed) do
    for key, value in next, contents[target] do
      if target[key] ~= value and differs(target[key], value) then
        rawset(target, key, value)
        first = (first and tostring(first) < tostring(key)) and first or key
      end
    end
  end
  return first
end

---Puts back any file-level local that a rule assigned to.
---@param complain? boolean Whether that is an error.
---@param suspect? Place The command that just ran.
function frozen.reset_locals(complain, suspect)
  local first, overwritten = nil, reset_thawed()
  for _, entry in ipairs(watched) do
    local _, value = debug.getupvalue(entry.holder, entry.index)
    if differs(value, entry.value) then
      debug.setupvalue(entry.holder, entry.index, entry.value)
      first = first or entry
    end
  end
  if first and complain then
    local name, info = debug.getupvalue(first.holder, first.index), debug.getinfo(first.holder, "S")
    local message = ("The local `%s` lives outside any rule, and was changed during play. %s"):format(name, ADVICE)
    local place = { file = info.source:sub(2), line = info.linedefined }
    host.fail_at(suspect and suspect.file == place.file and suspect or place, message, name)
  elseif overwritten and complain then
    error(("A rule set `%s` in content or a global. %s `sporran check` finds the line."):format(overwritten, ADVICE), 0)
  end
end

return frozen
