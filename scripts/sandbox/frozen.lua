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

---A window with no metatable of its own, which is slower to read and much quicker to make.
---@param held table It holds no table or function.
---@return table
function frozen.light_window(held)
  local target = setmetatable({}, SHARED)
  contents[target] = held
  return target
end

---Freezes one table where it stands, so that every reference to it is frozen too.
---@param target table
---@param work any[] Gains what it leads to.
local function freeze(target, work)
  local held, own = host.hollow(target, work), getmetatable(target)
  frozen.window(target, held)
  if own then
    work[#work + 1] = own.given
    setmetatable(held, own)
    local meta = getmetatable(target)
    for event, handler in next, own do
      if event ~= "__index" and event ~= "__newindex" then
        meta[event] = handler
      end
    end
  end
end

---@class Watched
---@field holder function
---@field index integer
---@field value any
---@field place { file: string, line: integer } Where `holder` assigns to it.

---The file-level locals that some rule assigns to. Lua cannot stop that, so they are compared after each command.
---@type Watched[]
local watched = {}
frozen.watched = watched

---By chunk, the name and the line of each assignment to a local of another function.
---@type table<string, [string, integer][]?>
frozen.assignments = {}

---@param holder function
---@param assignments [string, integer][] Those of its chunk.
local function watch(holder, assignments)
  local info = debug.getinfo(holder, "Su")
  for index = 1, assignments[1] and info.nups or 0 do
    local name, value = debug.getupvalue(holder, index)
    for _, assignment in ipairs(assignments) do
      local line = assignment[2]
      if assignment[1] == name and line >= info.linedefined and line <= info.lastlinedefined then
        local place = { file = info.source:sub(2), line = line }
        watched[#watched + 1] = { holder = holder, index = index, value = value, place = place }
        break
      end
    end
  end
end

---Freezes all that can be reached from `roots`, through tables and through the mods' own functions.
---@param roots any[] It grows to hold all that is met.
function frozen.freeze_all(roots)
  frozen.is_loading = false
  local seen = {}
  for _, value in ipairs(roots) do
    local kind = not (contents[value] or seen[value]) and type(value)
    if kind == "table" then
      freeze(value, roots)
    elseif kind == "function" then
      seen[value] = true
      local assignments = frozen.assignments[host.open_up(value, roots)]
      if assignments then
        watch(value, assignments)
      end
    end
  end
end

---Reading through a window takes three lookups. A field that no code can assign to needs no window, so it goes
---back into its table.
---@param is_assigned table<string, true>
function frozen.thaw(is_assigned)
  for target, held in next, contents do
    local meta, is_whole = getmetatable(target), not getmetatable(held)
    for key, value in next, meta ~= SHARED and held or {} do
      if type(key) == "string" and not is_assigned[key] then
        rawset(target, key, value)
      else
        is_whole = false
      end
    end
    if is_whole and meta ~= SHARED then
      meta.__index = nil
    end
  end
end

---Puts back any file-level local that a rule assigned to.
---@param complain? boolean Whether that is an error.
---@param running? Place The command that just ran. Of several lines that assign to it, the next below is named.
function frozen.reset_locals(complain, running)
  local changed, blamed = {}, nil
  for _, entry in ipairs(watched) do
    local _, value = debug.getupvalue(entry.holder, entry.index)
    changed[#changed + 1] = value ~= entry.value and (value == value or entry.value == entry.value) and entry or nil
  end
  ---@param entry Watched
  ---@return number
  local function distance(entry)
    local below = running and running.file == entry.place.file and entry.place.line - (running.line or 0) or -1
    return below >= 0 and below or math.maxinteger // 2 + entry.place.line
  end
  for _, entry in ipairs(changed) do
    debug.setupvalue(entry.holder, entry.index, entry.value)
    blamed = blamed and distance(blamed) <= distance(entry) and blamed or entry
  end
  if blamed and complain then
    local name = debug.getupvalue(blamed.holder, blamed.index)
    host.fail_at(
      blamed.place,
      ("The local `%s` lives outside any rule, and was changed during play. %s"):format(name, ADVICE)
    )
  end
end

---An iterator remembers how far it has come, so one that is made while loading is no good during play.
---@param iterator function
---@return function
function frozen.while_loading(iterator)
  return function(...)
    if not frozen.is_loading then
      error("This iterator was made while loading, and using it during play would change it. " .. ADVICE, 2)
    end
    return iterator(...)
  end
end

return frozen
