-- What rules say. Values are passed apart from the words, so that nothing is built when nobody reads.

local host = require("host")
local live = require("play.live")
local looking = require("play.looking")

local contents = require("sandbox.frozen").contents

local text = {}

local STYLES = { text = true, heading = true, aside = true, warning = true }

---@type table<string, string>, integer
local folded, folds = {}, 0

---A name in the form in which it is compared. The same few come up at every turn, so they are remembered.
---@param name string
---@return string
function text.fold(name)
  if not folded[name] then
    folded, folds = folds < 1000 and folded or {}, folds % 1000 + 1
    folded[name] = host.fold(name:sub(1, 1000))
  end
  return folded[name]
end

---A value as a player would read it.
---@param value any
---@return string
function text.display(value)
  if math.type(value) == "float" then
    return tostring(math.tointeger(value) or tonumber(("%.2f"):format(value)) or value)
  elseif type(value) ~= "table" or (getmetatable(value) or {}).__tostring then
    return ("%s"):format(value)
  end
  local name = value.name or value.text or value.id
  if name then
    return text.display(name)
  end
  local parts = {}
  for at, item in ipairs(value) do
    parts[at] = text.display(item)
  end
  local last = table.remove(parts) or "nothing"
  return #parts > 0 and table.concat(parts, ", ") .. " and " .. last or last
end

---@param path string
---@param values table
---@return any
local function look_up(path, values)
  for at = 1, values.n do
    local found = values[at]
    for key in path:gmatch("[^.]+") do
      if type(found) == "table" then
        found = found[key]
      else
        found = nil
      end
    end
    if found ~= nil then
      return found
    end
  end
  local keys = {}
  for at = 1, values.n do
    for key in next, type(values[at]) == "table" and (contents[values[at]] or values[at]) or {} do
      keys[#keys + 1] = type(key) == "string" and key or nil
    end
  end
  error(
    ("The text asks for {%s}, but no value after it has that field.%s"):format(path, host.did_you_mean(path, keys)),
    0
  )
end

---Fills `{}` with the next value, `{2}` with the second, `{name}` with a field of one, and `{die/dice}`
---to suit the number before it.
---@param template any
---@param ... any
---@return string
function text.format(template, ...)
  if template == nil then
    error("There is nothing to say: the text is nil.", 0)
  elseif type(template) ~= "string" or select("#", ...) == 0 then
    return text.display(template)
  end
  local values, used, number = table.pack(...), 0, nil
  return (
    template:gsub("{([^{}]*)}", function(inside)
      local one, many = inside:match("^([^/]*)/([^/]*)$")
      if one then
        return number == 1 and one or many
      end
      local value
      if inside == "" or inside:find("^%d+$") then
        used = inside == "" and used + 1 or used
        value = values[tonumber(inside) or used]
        if value == nil then
          error(
            ('The text "%s" has a gap for value %d, which is nil.'):format(
              host.excerpt(template),
              tonumber(inside) or used
            ),
            0
          )
        end
      elseif inside:find("^[%a_][%w_.]*$") then
        value = look_up(inside, values)
      else
        return nil
      end
      number = type(value) == "number" and value or number
      return text.display(value)
    end)
  )
end

---@param style string
---@param template any
---@param ... any
function text.show(style, template, ...)
  if live.is_quiet then
    return
  elseif not STYLES[style] then
    error('show takes "text", "heading", "aside" or "warning" first, and then the words.', 2)
  end
  host.emit(style, text.format(template, ...))
end

---@param template any
---@param ... any
function text.say(template, ...)
  if not live.is_quiet then
    host.emit("text", text.format(template, ...))
  end
end

local MOST_SEGMENTS = 1000

---@param kind "clock"|"track"
---@return fun(name: any, filled: integer, size: integer)
function text.progress(kind)
  local usage = 'show_%s takes a name, how much is filled, and a size from 1 to %d, as in show_%s("Alarm", 2, 6).'
  return function(name, filled, size)
    local is_whole = math.type(filled) and math.tointeger(filled) and math.type(size) and math.tointeger(size)
    if name == nil or not is_whole or size < 1 or size > MOST_SEGMENTS then
      error(usage:format(kind, MOST_SEGMENTS, kind), 2)
    elseif not live.is_quiet then
      local shown = { name = text.display(name), filled = math.floor(math.max(0, math.min(filled, size))) }
      shown.size = math.floor(size)
      host.emit(kind, text.format("{name}: {filled} of {size}", shown), shown)
    end
  end
end

---@param ... any
function text.print(...)
  local parts = table.pack(...)
  for at = 1, parts.n do
    parts[at] = ("%s"):format(parts[at])
  end
  local line = table.concat(parts, "  ")
  if not live.state then
    host.warn(line)
  elseif not live.is_quiet then
    host.emit("print", line)
  end
end

---Runs code that only makes text, and only if someone reads it.
---@param describe function
---@param ... any
function text.aloud(describe, ...)
  if not describe then
    error("aloud takes a function, and then the values to call it with.", 2)
  elseif not live.is_quiet then
    looking.call(describe, ...)
  end
end

return text
