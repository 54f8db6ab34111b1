-- Code that runs with no error, but cannot do what its author meant.

local api = require("api")
local places = require("define.places")
local shapes = require("define.shapes")

local slips = {}

---Which argument is the text, in each function that fills gaps.
local TEXT_AT = { [api.say] = 1, [api.refuse] = 1, [api.show] = 2, [api.outcome] = 2, [api.final_outcome] = 2 }

---@param callee any
---@param args (string|false)[]
---@return string? message
function slips.unfilled_gap(callee, args)
  local text = TEXT_AT[callee] == #args and args[#args]
  local gap = text and (text:match("{%d*}") or text:match("{[%a_][%w_.]*}"))
  local message = "The text has the gap %s, but no value comes after it, so players would see the braces. "
    .. 'Add one, as in say("{name} has {2} coins.", hero, 3).'
  return gap and message:format(gap) or nil
end

local ENTRIES = { move = true, band = true, command = true }

---A hook's help starts with its arguments. Only the engine and the shipped games are known to mean entries by them.
---@param hook table
---@param position integer
---@return string? noun
local function entry_given(hook, position)
  local is_known = shapes.hooks[hook.id] or places.of[hook].mod.shipped
  local given = {}
  for name in (is_known and (hook.help or ""):match("^%b()") or ""):gmatch("[%w_]+") do
    given[#given + 1] = name
  end
  return ENTRIES[given[position]] and given[position] or nil
end

---@param hook table
---@param run function A listener of the hook.
---@param comparison Comparison
---@return string? message
function slips.entry_as_text(hook, run, comparison)
  local noun, name = entry_given(hook, comparison.parameter), debug.getlocal(run, comparison.parameter)
  local message = '`%s` is the whole %s, so it never equals the text "%s". Compare `%s.id` with it.'
  return noun and message:format(name, noun, comparison.text, name)
end

local HOLE = "Setting an item of `%s` to nil leaves a hole in the list, and then Lua does not say what its length is: "
  .. "play and playtests could differ. Use table.remove, or set the item to false."

---The lines that may leave a hole in a list whose length the same file takes.
---@param lines string[]
---@return { line: integer, message: string, is_sure: boolean }[]
function slips.holes(lines)
  local source, found = table.concat(lines, "\n"):gsub("%-%-[^\n]*", ""), {}
  local is_measured = {}
  for _, taking in ipairs({ "#", "table%.[ircu]%l+%(", "pick%(" }) do
    for path in source:gmatch(taking .. "([%w_.]+)") do
      is_measured[path:match("[%w_]*$")] = true
    end
  end
  for number, line in ipairs(lines) do
    local list, index = line:gsub("%-%-.*", ""):match("([%w_]+)%[%s*([%w_]+)%s*%]%s*=%s*nil%f[^%w_]")
    -- An index that comes from the length takes the last item.
    if is_measured[list] and not source:find("%f[%w_]" .. index .. "%s*=%s*#") then
      found[#found + 1] = { line = number, message = HOLE:format(list), is_sure = tonumber(index) ~= nil }
    end
  end
  return found
end

return slips
