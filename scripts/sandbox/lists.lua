-- The functions of Lua's `table` library that loop inside one instruction, where the limit on work cannot reach.
-- A metatable or a length that lies can make such a loop endless, so those lists are read through Lua code.

local host = require("host")

local move = table.move

local LONGEST_MOVE = 1 << 22

local lists = {}

local LIST = {}

local COUNTED = {
  __index = function(self, key)
    return self[LIST][key]
  end,
  __newindex = function(self, key, value)
    self[LIST][key] = value
  end,
  __len = function(self)
    return #self[LIST]
  end,
}

---The list itself if it is plain, or else a stand-in whose every use counts as work.
---@param list any
---@return any
local function counted(list)
  if type(list) == "table" and (debug.getmetatable(list) or #list > LONGEST_MOVE) then
    return setmetatable({ [LIST] = list }, COUNTED)
  end
  return list
end

for _, name in ipairs({ "insert", "remove", "concat", "unpack" }) do
  lists[name] = host.with_stand_in(table[name], counted, LONGEST_MOVE)
end

---@param from any[]
---@param first integer
---@param last integer
---@param at integer
---@param to? any[]
---@return any[]
function lists.move(from, first, last, at, to)
  if last + 0.0 - first >= LONGEST_MOVE then
    error(("table.move moves at most %d values."):format(LONGEST_MOVE), 2)
  end
  local source = counted(from)
  -- Lua picks the direction by whether the two are one table.
  move(source, first, last, at, (to == nil or rawequal(to, from)) and source or counted(to))
  return to or from
end

return lists
