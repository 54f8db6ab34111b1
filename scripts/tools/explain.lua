-- Puts Lua's own error messages into a hobbyist's words, with a suggestion where there is one.

local Rules = require("define.rules")
local frozen = require("sandbox.frozen")
local host = require("host")
local live = require("play.live")
local names = require("tools.names")
local syntax = require("tools.syntax")

local explain = {}

---Where an error arose.
---@class Site
---@field file? string
---@field line? integer
---@field code string The source of that line.
---@field is_in_library boolean It arose inside a function of Lua's own, such as `ipairs`.

local KINDS = { ["nil"] = "nil (it has no value)", string = "text", boolean = "true or false", userdata = "an object" }

---@param kind string One of Lua's types.
---@return string
local function a(kind)
  kind = kind:gsub("^light ", "")
  return KINDS[kind] or kind == "no value" and "nothing" or "a " .. kind
end

local CANNOT = {
  ["call"] = "it cannot be called like a function",
  ["index"] = "it has no fields to use",
  ["concatenate"] = "it cannot be joined to text",
  ["get length of"] = "it has no length",
  ["perform arithmetic on"] = "it cannot be used in a sum",
  ["perform bitwise operation on"] = "it cannot be used with & or |. Lua writes `and` and `or`",
}

---How to call what a mod is most likely to call wrongly. The first few work only inside a rule.
local USAGES = {
  { "finish", 'finish("ending_id")', is_for_play = true },
  { "outcome", 'outcome("success", "It works.")', is_for_play = true },
  { "ask", 'ask({ id = "way", text = "Which way?", from = { "left", "right" } })', is_for_play = true },
  { "confirm", 'confirm("sure", "Are you sure?")', is_for_play = true },
  { "shuffled", "shuffled({ 1, 2, 3 })" },
  { "pick", "pick({ 1, 2, 3 })" },
  { "aloud", "aloud(some_function, value)" },
  { "carry_out", "carry_out(text_or_function, state)" },
  { "roll_dice", 'roll_dice("3d6")' },
  { "math.random", "math.random(1, 6)" },
  { "string.rep", 'string.rep("-", 10)' },
  { "table.sort", "table.sort(list, function(a, b) return a.value < b.value end), on values that are all there" },
  { "sporran.bag", 'sporran.bag({ { id = "A", value = 1, count = 9 } })' },
  { "sporran.new", "sporran.new(entry, { charges = 3 })" },
  { "sporran.map", "sporran.map({})" },
  { "on", 'game:on("after_move", function(state) ... end)' },
  { "hook", 'game:hook("name", "what it is for")' },
  { "fields", 'game:fields("list", { weight = "number?" })' },
  { "find", "bands:find(total)" },
}

---An error inside the engine comes of what the mod gave it, and the engine's own names would only confuse.
---@param site Site
---@return string
local function misuse(site)
  for _, usage in ipairs(USAGES) do
    if site.code:find("%f[%w_]" .. usage[1] .. '%s*[({"]') then
      if usage.is_for_play and frozen.is_loading then
        return ("`%s` is for use during play, inside a rule, not while mods load."):format(usage[1])
      end
      return ("`%s` cannot use what it was given. Write it like this: %s"):format(usage[1], usage[2])
    end
  end
  if not site.file then
    return "A function returned the wrong kind of value. `from` gives a list, and `actors` a list of named tables."
  end
  return "A value here is missing or of the wrong kind, such as text in place of a number, a list or a function."
end

---The names of fields in the state's inner tables, and of those that entries declare.
---@return string[]
local function fields_in_play()
  local found, work, seen = {}, { live.state }, {}
  for _, list in next, live.rules and live.rules.lists or {} do
    work[#work + 1] = list.items[1]
  end
  for at = 1, 2000 do
    for key, value in next, frozen.contents[work[at]] or work[at] or {} do
      found[key] = at > 1 or nil
      if type(value) == "table" and not seen[value] then
        seen[value], work[#work + 1] = true, value
      end
    end
  end
  return names.keys(found)
end

---The fields of the table that a path such as "state.actor" leads to, with those that it takes from an entry.
---@param path string
---@return string[]?
local function fields_at(path)
  local found = { state = live.state }
  for key in path:gmatch("[^.]+") do
    found = type(found) == "table" and found[key] --[[@as any]]
  end
  if type(found) ~= "table" then
    return nil
  end
  local entry = not frozen.contents[found] and (debug.getmetatable(found) or {}).__index
  return names.keys(found, type(entry) == "table" and entry or nil)
end

---The expression that ends in `name`, as the source writes it, and the part before the last dot or colon.
---@param name string
---@param site Site
---@param is_nil? boolean Then it is no field that the state has.
---@return string whole
---@return string? owner
local function as_written(name, site, is_nil)
  local found, found_owner
  for whole, owner in site.code:gmatch("(([%a_][%w_.]*)[.:]" .. name .. ")%f[^%w_]") do
    local is_ruled_out = is_nil and owner == "state" and live.state and live.state[name] ~= nil
    if not is_ruled_out and found and found ~= whole then
      return name
    elseif not is_ruled_out then
      found, found_owner = whole, owner
    end
  end
  return found or name, found_owner
end

---@param name string
---@param owner? string
---@param site Site
---@return string
local function hint_on_field(name, owner, site)
  local known = owner and fields_at(owner)
  if known then
    return owner == "state" and names.suggest(name, known) or names.suggest_or_list(name, known, "`" .. owner .. "`")
  end
  local hint = names.suggest(name, fields_in_play())
  -- A plain local may be the state under another name, but not `a.b`, `a[1]` or `a()`.
  if hint ~= "" or (owner or ""):find(".", 1, true) or site.code:find("[%])]%." .. name) then
    return hint
  end
  return (names.suggest(name, names.keys(live.state)):gsub('"(.-)"', '"state.%1"'))
end

---@param name string
---@param verb string
---@param site Site
---@return string
local function nil_member(name, verb, site)
  local whole, owner = as_written(name, site, true)
  local holder = owner and (names.is_library(owner) or Rules.all[owner] and Rules.all[owner].game)
  if holder then
    return names.missing_member(owner --[[@as string]], holder, name)
  elseif verb == "call" then
    local known = names.keys(host.methods, string, { roll = 1, refill = 1, find = 1, send = 1, refused = 1 })
    for _, rules in ipairs(Rules.all) do
      local members = names.keys(rules.game)
      table.move(members, 1, #members, #known + 1, known)
    end
    return ("There is no function `%s` to call.%s"):format(whole, names.suggest(name, known))
  end
  local is_state, hint = owner == "state" and live.state, hint_on_field(name, owner, site)
  if hint == "" and is_state then
    hint = (" Give it a starting value at the top of the file: game:state({ %s = %s })"):format(
      name,
      verb == "perform arithmetic on" and "0" or "..."
    )
  end
  return ("`%s` has no value (it is nil), so %s.%s"):format(whole, CANNOT[verb], hint)
end

---Lua does not say which value was nil, so the state is asked about those that the line names.
---@param site Site
---@return string
local function nil_in_line(site)
  for name in site.code:gmatch("%f[%w_]state%.([%w_]+)") do
    if live.state and live.state[name] == nil then
      return (" `state.%s` has no value.%s"):format(name, names.suggest(name, names.keys(live.state)))
    end
  end
  return " Look for a misspelt name, or a field that was never set."
end

---Such as "attempt to index a nil value (field 'x')".
---@param verb string
---@param kind string
---@param detail string
---@param site Site
---@return string
local function wrong_value(verb, kind, detail, site)
  local scope, name = detail:match("%((%a+) '(.-)'%)")
  local cannot = CANNOT[verb] or "it cannot be used here"
  if scope == "for" or detail:find("for iterator") then
    return "A `for` loop goes through a list as in: for _, item in ipairs(list) do"
  elseif verb == "index" and detail == "" and site.is_in_library then
    local is_loop = site.code:find("ipairs")
    return is_loop and ("`ipairs` needs a list, not %s.%s"):format(a(kind), nil_in_line(site)) or misuse(site)
  elseif kind == "nil" and (name == "?" or name == "integer index") then
    return ("What is looked up with [ ] here is not there, so %s. Is the list empty?"):format(cannot)
  elseif kind == "nil" and scope == "global" then
    return names.undefined(name, site.file, site.line)
  elseif kind == "nil" and (scope == "field" or scope == "method") and name:find("^[%a_][%w_]*$") then
    return nil_member(name, verb, site)
  end
  local subject = name and scope ~= "constant" and name:find("^[%a_][%w_]*$") and as_written(name, site)
  local hint = ""
  if verb == "call" and (kind == "string" or kind == "table") and not subject then
    hint = " Is a comma or `..` missing?"
  elseif verb == "concatenate" then
    hint = ' To show any value, write say("You have {}.", value).'
  elseif name == "self" then
    hint = " Call the function with a colon, not a dot."
  end
  return ("%s is %s, so %s.%s"):format(subject and "`" .. subject .. "`" or "A value here", a(kind), cannot, hint)
end

---@param left string
---@param right string
---@param site Site
---@return string
local function bad_comparison(left, right, site)
  -- Lua turns `a > b` round, so its order says nothing.
  if right == "number" then
    left, right = right, left
  end
  local hint = (left == "nil" or right == "nil") and nil_in_line(site)
    or (left == "string" or right == "string") and " Write numbers without quotes."
    or (left == "table" or right == "table") and " #list gives the length of a list."
    or ""
  return ("This compares %s with %s, and only two numbers or two texts have an order.%s"):format(
    a(left),
    a(right),
    hint
  )
end

---@param position string
---@param name string
---@param fault string
---@param site Site
---@return string
local function bad_argument(position, name, fault, site)
  name = name:gsub("^raw_", "")
  local wanted, given = fault:match("^(%a+) expected, got (.*)")
  position = ({ "first", "second", "third" })[tonumber(position)] or position .. "th"
  if not wanted then
    local plain = fault:find("integer representation") and "it must be a whole number" or fault
    return ("`%s` cannot use its %s value: %s."):format(name, position, plain)
  end
  local hint = given == "nil" and nil_in_line(site) or ""
  return ("`%s` needs %s as its %s value, not %s.%s"):format(name, a(wanted), position, a(given), hint)
end

---Each pattern of Lua's, with its new words or a function of its captures and the site.
local REWORDINGS = {
  { "^attempt to (.-) an? ([%a ]+) value(.*)", wrong_value },
  { "^attempt to compare ([%a ]+) with ([%a ]+)", bad_comparison },
  {
    "^attempt to compare two ([%a ]+) values",
    function(kind, site)
      return bad_comparison(kind, kind, site)
    end,
  },
  { "^bad argument #(%d+) to '(.-)' %((.*)%)", bad_argument },
  {
    "^attempt to %a+ a '%a+' with a '%a+'",
    'Text cannot be used in a sum. Join text with .., and roll dice with roll("1d6").',
  },
  { "^attempt to divide by zero", "This divides by zero." },
  { "^attempt to perform 'n[/%%]+0'", "This divides by zero." },
  { "^number .*has no integer representation", "This needs a whole number. math.floor(x) rounds one down." },
  { "^'for' %a+ ?%a* must be a number", "A `for` loop counts between numbers, and one here is not a number." },
  { "^bad 'for' ", "A `for` loop counts between numbers, and one here is not a number." },
  { "^%a* ?index is nil", "The key in [ ] has no value (it is nil)." },
  { "^invalid value %(.-%) at index (%d+) in table for 'concat'", "table.concat joins only text and numbers." },
  { "^calling '.-' on bad self", "Write a dot before the function's name here, not a colon." },
}

---@param message string
---@param origin "mod"|"engine"|"library" Whose code raised it.
---@param file? string
---@param line? integer
---@return string message
---@return integer? line A better line to show.
function explain.reword(message, origin, file, line)
  if message:find("^[%w ]*stack overflow") or message:find("^error in error handling") then
    return "Functions called each other too deeply (stack overflow). Does one call itself without end?"
  end
  local lines = file and host.source_lines(file) or {}
  local site = { file = file, line = line, code = (lines[line] or ""):sub(1, 500), is_in_library = origin == "library" }
  for _, rewording in ipairs(REWORDINGS) do
    local found, words = { message:match(rewording[1]) }, rewording[2]
    if found[1] and origin == "engine" and not message:find("to 'raw_") then
      return misuse(site)
    elseif found[1] then
      found[#found + 1] = site
      return type(words) == "string" and words or words(table.unpack(found))
    end
  end
  local plain, better = syntax.reword(message, lines, line or 1)
  return plain or message, better
end

return explain
