-- Seeded calls of the four pattern functions, each as a line with its results. It runs both in a mod and in
-- plain Lua, and uses no pattern itself.

local ITEMS = { "a", "a", "b", "b", ".", " ", "%a", "%d", "%s", "%S", "%w", "%W", "%p", "%l", "%U", "%x", "%c", "%g" }
local ODD_ITEMS = { "%z", "%.", "%%", "%]", "%(", "\0", "\255", "]", "-", "^", "$", "*", "?", "%q", "%B" }
local MEMBERS = { "a", "b", "a-c", "0-9", "%a", "%S", "%]", "%-", "-", "^", "]", "%", "%%", "\0", "\128-\255", "(" }
local OTHERS = { "()", "%1", "%2", "%0", "%b()", "%bab", "%baa", "(", ")", "[", "%", "%b", "%f", "$" }
local BYTES =
  { "a", "a", "a", "b", "b", "c", " ", " ", "1", "(", ")", "B", "-", "]", "%", "^", ".", "\0", "\v", "\255" }
local TEMPLATES = { "", "x", "%0", "%1", "<%2|%1>", "%%", "%", "%x", "%9", "%0%0", 7 }
local PLACES = { 1, 2, 3, 0, -1, -3, 9, 40, -40, math.maxinteger, math.mininteger, "2", 2.0 }
local WRONG = { false, {}, 1.5, 12, "x" }
local REPLACERS = {
  { a = "A", b = false, [1] = "one", [" "] = 2.5, c = true, ab = {} },
  function(...)
    return select("#", ...) .. tostring(select(-1, ...))
  end,
  function(first)
    return first == "a" and "" or nil
  end,
  function(first)
    return (tostring(first):gsub(".", "%0,"))
  end,
}

local function show(...)
  local shown = {}
  for at = 1, select("#", ...) do
    local value = select(at, ...)
    local is_plain = type(value) ~= "table" and type(value) ~= "function"
    shown[at] = is_plain and ("%q"):format(value) or type(value)
  end
  return table.concat(shown, " ")
end

local function all_matches(...)
  local found, step = {}, string.gmatch(...)
  repeat
    found[#found + 1] = show(pcall(step))
  until found[#found] == "true" or found[#found]:sub(1, 5) == "false"
  return table.concat(found, "; ") .. "; " .. show(pcall(step))
end

return function(seed, count)
  local function below(limit)
    seed = seed * 6364136223846793005 + 1442695040888963407
    return (seed >> 33) % limit
  end
  local function pick(list)
    return list[below(#list) + 1]
  end
  local function several(most, make, ...)
    local parts = {}
    for at = 1, below(most + 1) do
      parts[at] = make(...)
    end
    return table.concat(parts)
  end
  local function set()
    return pick({ "[", "[", "[^" }) .. pick(MEMBERS) .. several(3, pick, MEMBERS) .. "]"
  end
  local function part(depth)
    local kind = below(20)
    if kind < 3 and depth < 3 then
      return "(" .. several(3, part, depth + 1) .. ")"
    elseif kind < 5 then
      return pick(OTHERS)
    elseif kind < 6 then
      return "%f" .. set()
    end
    local item = kind < 9 and set() or pick(kind < 10 and ODD_ITEMS or ITEMS)
    return item .. pick({ "", "", "*", "+", "-", "?" })
  end

  local lines = {}
  for at = 1, count do
    local text = several(14, pick, BYTES)
    local pattern = pick({ "", "", "", "^" }) .. several(4, part, 0) .. pick({ "", "", "", "$" })
    if below(100) == 0 then
      -- Near the limits on captures and on depth.
      local unit, times = table.unpack(pick({ { "a?", 196 }, { "(a)", 30 }, { "a+b", 196 }, { "a-b", 196 } }))
      text, pattern =
        (unit:sub(-1) == "b" and "ab" or "a"):rep(210), unit:rep(times + below(6)) .. pick({ "", "()", "[" })
      pattern = "^" .. pattern
    end
    local name = pick({ "find", "match", "gmatch", "gsub", "gsub" })
    local args = { text, pattern, below(2) == 0 and pick(PLACES) or nil, n = 4 }
    if name == "gsub" then
      args[3], args[4] = pick(below(2) == 0 and TEMPLATES or REPLACERS), args[3]
    elseif name == "find" and below(3) == 0 then
      args[2], args[4] = several(2, pick, BYTES), below(2) == 0
    end
    if below(50) == 0 then
      args[below(4) + 1] = name ~= "gmatch" and pick(WRONG) or nil
      args[1], args[2] = args[1] or name == "gmatch" and 121, args[2] or name == "gmatch" and 1
    end
    local result = show(pcall(name == "gmatch" and all_matches or string[name], table.unpack(args, 1, 4)))
    local line = name .. " " .. show(table.unpack(args, 1, 4)) .. " -> " .. result
    local bytes = { line:byte(1, -1) }
    for place, byte in ipairs(bytes) do
      bytes[place] = byte < 127 and byte ~= 10 and byte or 126 - byte % 3
    end
    lines[at] = string.char(table.unpack(bytes))
  end
  return table.concat(lines, "\n")
end
