-- What to say about a name that holds nothing. Errors in play and `check` share these words.

local Rules = require("define.rules")
local api = require("api")
local host = require("host")
local library = require("sandbox.library")
local live = require("play.live")
local places = require("define.places")

local contents = require("sandbox.frozen").contents

local names = {}

local SAFETY = "so that any mod is safe to download."
local NO_FILES = "Mods cannot read or write files, " .. SAFETY .. ' A table can come from a file: `file = "loot.csv"`.'
local NO_CODE = "Mods cannot load code while they run, " .. SAFETY .. " `require` runs another file of the mod."
local NO_INSIDES = "Mods cannot reach inside the engine, " .. SAFETY

---Parts of standard Lua that mods do not get, and why.
names.ABSENT = {
  io = NO_FILES .. " `say` and `ask` talk to the players.",
  os = "Mods cannot use the clock or the computer, " .. SAFETY .. " Chance needs no seeding: use `roll` or `pick`.",
  load = NO_CODE,
  loadstring = NO_CODE,
  loadfile = NO_CODE,
  dofile = NO_CODE,
  package = NO_CODE,
  coroutine = "A paused function could not be saved or undone. To wait for a player, call `ask`.",
  debug = NO_INSIDES .. " `print` shows a value.",
  rawget = NO_INSIDES,
  rawset = NO_INSIDES,
  rawlen = "Write #list.",
  setfenv = NO_INSIDES,
  getfenv = NO_INSIDES,
  jit = "This is Lua 5.4.",
  collectgarbage = "Memory is freed by itself.",
  unpack = "Write table.unpack.",
}

---Habits from other languages and from older Lua.
local INSTEAD = {
  True = "true",
  False = "false",
  TRUE = "true",
  FALSE = "false",
  None = "nil",
  null = "nil",
  yes = "true",
  no = "false",
  on = "true",
  off = "false",
  len = "#list",
  str = "tostring",
  random = "math.random",
  floor = "math.floor",
  min = "math.min",
  max = "math.max",
  ["math.round"] = "math.floor(x + 0.5)",
  ["math.pow"] = "x ^ y",
  ["table.getn"] = "#list",
  ["table.length"] = "#list",
  ["table.append"] = "table.insert",
  ["table.push"] = "table.insert",
}

local TEST_GLOBALS = { test = true, play = true, expect = true, expect_text = true }

---The keys of some tables that are text.
---@param ... table
---@return string[]
function names.keys(...)
  local keys = {}
  for _, source in ipairs({ ... }) do
    for key in next, contents[source] or source do
      keys[#keys + 1] = type(key) == "string" and key or nil
    end
  end
  return keys
end

---@param name string
---@param known string[]
---@return string
function names.suggest(name, known)
  local others = {}
  for _, other in ipairs(known) do
    others[#others + 1] = other ~= name and other or nil
  end
  return host.did_you_mean(name, others)
end

---@param name string
---@return boolean
function names.is_game(name)
  return Rules.all[name] ~= nil or host.is_shipped(name)
end

---@param name string
---@return table?
function names.is_library(name)
  local found = api[name] or library[name]
  return type(found) == "table" and found or nil
end

---The names that a file declares, each with its first line.
---@param file? string
---@return table<string, integer>
local function declared_in(file)
  local found = {}
  for number, line in ipairs(file and host.source_lines(file) or {}) do
    for _, pattern in ipairs({ "local%s+([%w_, ]+)", "function[%w_.: ]*%(([^)]*)%)", "for%s+([%w_, ]-)%s+in%s" }) do
      for name in (line:sub(1, 300):gsub("%-%-.*", ""):match(pattern) or ""):gmatch("[%a_][%w_]*") do
        found[name] = found[name] or name ~= "function" and number or nil
      end
    end
  end
  return found
end

---@param name string
---@param file? string
---@param line? integer
---@return string
local function advice_on_global(name, file, line)
  local mod, declared = file and places.owners["@" .. file], declared_in(file)
  if names.is_game(name) then
    return (' Put this at the top of the file: local %s = require("%s")'):format(name, name)
  elseif name == "state" then
    return " A rule is given it: write function(state), and pass it on to any function that needs it."
  elseif INSTEAD[name] then
    return (" Lua writes it as `%s`."):format(INSTEAD[name])
  elseif TEST_GLOBALS[name] and mod then
    return " It is only for test files, whose names end in _test.lua."
  elseif line and declared[name] and declared[name] > line then
    return (" It is made further down, on line %d. A local must come before the code that uses it."):format(
      declared[name]
    )
  elseif declared[name] then
    return (" The `%s` on line %d lasts only until the end of its own block."):format(name, declared[name])
  elseif live.state and live.state[name] ~= nil then
    return (" The state has a field of that name: write `state.%s`."):format(name)
  end
  local hint = names.suggest(name, names.keys(api, library, declared, mod and mod.globals or TEST_GLOBALS))
  return hint ~= "" and hint or (' If it is meant as text, put it in quotes: "%s".'):format(name)
end

---@param name string
---@param file? string
---@param line? integer
---@return string
function names.undefined(name, file, line)
  if names.ABSENT[name] then
    return ("`%s` is not available. %s"):format(name, names.ABSENT[name])
  end
  return ("`%s` is not defined.%s"):format(name, advice_on_global(name, file, line))
end

local MOST_LISTED = 30

---Suggests a name that is near `key`, or else lists those that there are.
---@param key string
---@param known string[]
---@param owner string What to call the table that has them.
---@return string
function names.suggest_or_list(key, known, owner)
  local hint = names.suggest(key, known)
  if hint ~= "" or #known == 0 then
    return hint
  end
  table.sort(known)
  local listed = table.concat(known, ", ", 1, math.min(#known, MOST_LISTED))
  return (" %s has %s%s."):format(owner, listed, #known > MOST_LISTED and " and more" or "")
end

---@param owner string
---@param holder table
---@param key string
---@return string
function names.missing_member(owner, holder, key)
  local instead = INSTEAD[owner .. "." .. key]
  local hint = instead and (" Lua writes it as `%s`."):format(instead)
    or names.suggest_or_list(key, names.keys(holder), "It")
  return ("`%s` has no `%s`.%s"):format(owner, key, hint)
end

return names
