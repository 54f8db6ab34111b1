-- `lua EXPR`, `roll`, `table` and `next tiles`: using the live game's parts by hand.

local frozen = require("sandbox.frozen")
local host = require("host")
local live = require("play.live")
local loader = require("define.loader")
local ordered = require("sandbox.ordered")
local text = require("play.text")

local Rules = require("define.rules")

local console = {}

local DEEPEST, MOST_FIELDS = 4, 60

---@param value any
---@param depth integer
---@return string
function console.inspect(value, depth)
  local path = live.rules and live.rules.paths[value]
  if type(value) == "string" then
    return (("%q"):format(value):gsub("\\\n", "\\n"))
  elseif type(value) ~= "table" then
    return ("%s"):format(value)
  elseif path and depth > 0 then
    return "<" .. path .. ">"
  elseif depth >= DEEPEST then
    return "{...}"
  end
  local parts, base = {}, ((getmetatable(value) or {}).bases or {})[1]
  for at, key in ipairs(ordered.keys(value)) do
    if at > MOST_FIELDS then
      parts[at] = "..."
      break
    end
    local is_name = type(key) == "string" and key:find("^[%a_][%w_]*$")
    local label = key == at and "" or (is_name and key or "[" .. console.inspect(key, DEEPEST) .. "]") .. " = "
    parts[at] = label .. console.inspect(value[key], depth + 1)
  end
  local body = #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
  return (base and console.inspect(base, DEEPEST) or "") .. body
end

---@param source string
---@return any ...
function console.evaluate(source)
  local globals = loader.new_globals()
  frozen.environments[globals] = nil
  live.rules:forgive_colons()
  globals.state, globals.game = live.state, live.rules.game
  globals.require = function(id)
    return (Rules.all[id] or error(('The game "%s" is not loaded.'):format(id), 2)).game
  end
  return host.compile_typed(source, globals)()
end

---@param source string
function console.lua(source)
  local results = table.pack(console.evaluate(source))
  for at = 1, results.n do
    results[at] = console.inspect(results[at], 0)
  end
  if results.n > 0 then
    host.emit("lua", table.concat(results, ", "))
  end
end

---@param dice string
function console.roll(dice)
  host.roll(dice)
end

---A row's words as they read on their own, where no rule has filled their gaps.
---@param words string
---@return string
function console.without_gaps(words)
  local gaps = live.rules.spec.gaps or {}
  local filled = (". " .. words):gsub("([.!?]? ?){([%w_]+)}", function(before, name)
    local gap = gaps[name] and text.display(gaps[name])
    return gap and before .. (#before == 2 and gap:gsub("^%l", string.upper) or gap)
  end)
  return filled:sub(3)
end

---@param index integer
function console.roll_table(index)
  local rows = { live.rules.tables[index].view:roll() }
  for _, row in ipairs(rows) do
    local words = console.without_gaps(text.display(row.text or row))
    host.emit("row", words, { table = live.rules.tables[index].id, id = row.id })
  end
  if #rows == 0 then
    text.say("No row of that table can come up now.")
  end
end

---@param typed string
---@return string[]
function console.pieces(typed)
  local bag, ids = host.find_pieces(require("tools.look").bags(), typed)
  for _, id in ipairs(ids) do
    if bag:count(id, "undiscarded") == 0 then
      host.refuse(("No %s is left in the bag."):format(id), "impossible")
    end
  end
  return ids
end

return console
