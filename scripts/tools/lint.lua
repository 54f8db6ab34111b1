-- Mistakes that show in a mod's code without running it. The host says which names a function uses, and
-- here they are looked up in what has really loaded.

local Rules = require("define.rules")
local api = require("api")
local frozen = require("sandbox.frozen")
local host = require("host")
local loader = require("define.loader")
local names = require("tools.names")
local reading = require("tools.code")
local shapes = require("define.shapes")
local slips = require("tools.slips")
local survey = require("tools.survey")

local contents, ANY_KEY = frozen.contents, reading.ANY_KEY
local code_of, follow, root_of = reading.code_of, reading.follow, reading.root_of

local lint = {}

local ADVICE = "Keep what changes in `state`, where undo and saves can see it."

local TAKES_DICE = {}
for _, name in ipairs({ "roll", "roll_dice", "roll_pool", "move_roll", "move_pool" }) do
  TAKES_DICE[api[name]] = true
end

---Every name that any code could give to a field, and those that it gives to fields of the state.
local spelt, state_fields = {}, {}

---By mod, the paths that its code sets and those that it asks about, such as "_ENV.math.round".
---@type table<Mod, table<string, true>>, table<Mod, table<string, true>>
local written, tested = {}, {}

---@param code Code
---@param use Use
---@return string
local function path_of(code, use)
  return (root_of(code, use) or "state") .. "." .. table.concat(use.keys, ".")
end

---@param code Code
---@param use { line: integer }
---@param message? string
local function report(code, use, message)
  if message and survey.examined[code.mod] then
    host.mistake({ file = code.file, line = use.line }, message)
  end
end

---@type table<string, true>
local unrequired = {}

---Reports a global that nothing sets, and a missing member of a library, a game or a mod's own table.
---@param code Code
---@param use Use
local function check_name(code, use)
  local value, depth, holder = follow(code, use)
  local key, path = use.keys[depth], path_of(code, use)
  if value ~= nil or not holder or depth < #use.keys or written[code.mod][path] then
    return
  elseif holder == code.mod.globals then
    -- `table.unpack or unpack` is how code keeps to several versions of Lua.
    local is_probe = names.ABSENT[key] and (use.kind ~= "call" or tested[code.mod][path])
    local echo = names.is_game(key) and code.file .. key
    if use.kind ~= "test" and not is_probe and not unrequired[echo] then
      report(code, use, names.undefined(key, code.file, use.line))
      unrequired[echo or path] = echo and true or nil
    end
  elseif not tested[code.mod][path] then
    local owner = use.keys[depth - 1] or root_of(code, use) --[[@as string]]
    local is_library = depth == 2 and root_of(code, use) == "_ENV" and names.is_library(owner)
    if is_library or (use.kind == "call" and not spelt[key]) then
      report(code, use, names.missing_member(owner, holder, key))
    end
  end
end

---`os.time()` fails however it is written, unless the code first asks whether there is an `os`.
---@param code Code
---@param use Use
local function check_absent_library(code, use)
  local value, depth, holder = follow(code, use)
  local key = use.keys[1]
  local is_absent = value == nil and depth == 1 and #use.keys == 2 and holder == code.mod.globals and names.ABSENT[key]
  if is_absent and not written[code.mod]["_ENV." .. key] and not tested[code.mod]["_ENV." .. key] then
    report(code, use, names.undefined(key, code.file, use.line))
  end
end

---@param code Code
---@param use Use
local function check_write(code, use)
  local name, root = root_of(code, use)
  local keys = use.keys
  if #keys == 0 then
    report(code, use, ("The local `%s` lives outside any rule, and was changed during play. %s"):format(name, ADVICE))
  elseif frozen.environments[root] and #keys == 1 then
    local message = "The global `%s` cannot be set during play. Put `local` before it if it is a scratch value. %s"
    report(code, use, message:format(keys[1], ADVICE))
  elseif contents[root] and (not frozen.environments[root] or contents[root[keys[1]]]) then
    local message = "The table `%s` was made while loading, so a rule cannot change it. %s"
    report(code, use, message:format(frozen.environments[root] and keys[1] or name, ADVICE))
  end
end

---Reports a field that is read, that nothing sets, and that is nearly one that something does.
---@param code Code
---@param use Use
---@param rules Rules
local function check_state_field(code, use, rules)
  local keys, key = use.keys, use.keys[#use.keys]
  local known = #keys == 1 and names.keys(state_fields, shapes.reserved_state, rules.lists.state.by_key)
    or #keys == 2 and keys[1] == "options" and names.keys(rules.lists.options.by_key)
  local hint = known and not spelt[key] and not shapes.reserved_state[key] and names.suggest(key, known) or ""
  if hint ~= "" then
    report(code, use, ("Nothing ever sets `state.%s`.%s"):format(table.concat(keys, "."), hint))
  end
end

---Tries the look-up that a call would make with its constant arguments.
---@param code Code
---@param use Use
---@param callee any
---@param holder any
---@param rules Rules
local function try_constants(code, use, callee, holder, rules)
  local first, second, third = table.unpack(use.args)
  local game = holder and Rules.all[(contents[holder] or holder).id]
  if first and callee == api.finish then
    rules.lists.endings:get(first)
  elseif first and TAKES_DICE[callee] then
    local doubt = host.check_dice(first)
    if doubt and survey.examined[code.mod] then
      host.warn(("%s:%d: %s"):format(code.file, use.line, doubt))
    end
  elseif second and game and game.game == holder and callee == holder.get then
    local list = game:list(second)
    return third and list:get(third)
  end
end

---Checks each function that play can reach from a game's content.
---@param rules Rules
---@param is_partial boolean A mod failed, and the rest of it might have added what a constant names.
local function check_rules(rules, is_partial)
  local work, seen = { rules.spec, rules.mechanic }, {}
  for _, other in ipairs(Rules.all) do
    seen[other.game] = true
  end
  for _, list in next, rules.lists do
    work[#work + 1] = list.items
  end
  while #work > 0 do
    local value = table.remove(work)
    local code = not seen[value] and type(value) == "function" and code_of(value)
    if type(value) == "table" and not seen[value] and not frozen.environments[value] then
      for _, inner in next, contents[value] or value do
        ---@cast inner any
        work[#work + 1] = (type(inner) == "table" or type(inner) == "function") and inner or nil
      end
    end
    seen[value] = true
    for _, use in ipairs(code and code.uses or {}) do
      ---@cast code Code
      local found, depth, holder = follow(code, use)
      if use.state then
        check_state_field(code, use, rules)
      elseif use.kind == "write" then
        check_write(code, use)
      elseif use.kind == "call" and depth == #use.keys then
        check_name(code, use)
        local ok, fault = pcall(try_constants, code, use, found, holder, rules)
        if not ok and not is_partial then
          report(code, use, host.caught(fault))
        end
      elseif type(found) == "function" or use.keys[depth + 1] == ANY_KEY and type(found) == "table" then
        work[#work + 1] = found
      end
    end
  end
end

---@param rules Rules
local function check_listeners(rules)
  for _, listener in ipairs(rules.lists.listeners.items) do
    local code, hook = code_of(listener.run), rules.lists.hooks.by_key[listener.hook]
    for _, comparison in ipairs(code and hook and host.uses(listener.run).comparisons or {}) do
      report(code --[[@as Code]], comparison, slips.entry_as_text(hook, listener.run, comparison))
    end
  end
end

---Compiles each of a mod's files, whether or not anything requires it, and notes what they set.
---@param mod Mod
---@param into Code[]
local function read_files(mod, into)
  written[mod], tested[mod] = {}, {}
  for _, file in ipairs(host.lua_files(mod.index)) do
    local chunk, source
    host.attempt(mod.path, function()
      chunk, source = host.compile(mod.index, file, mod.globals)
    end)
    local found = chunk and host.uses(chunk) or { uses = {}, spelt = {} }
    local code = { run = chunk, file = source and source:sub(2), mod = mod, uses = found.uses }
    into[#into + 1] = code
    for _, name in ipairs(found.spelt) do
      spelt[name] = true
    end
    for _, use in ipairs(found.uses) do
      local noted = use.kind == "write" and written[mod] or use.kind == "test" and tested[mod]
      if noted then
        noted[path_of(code, use):gsub("^_ENV%._G%.", "_ENV.")] = true
      end
      if use.kind == "write" and use.state then
        state_fields[use.keys[1]] = true
      end
    end
  end
end

---@param code Code
local function check_holes(code)
  for _, hole in ipairs(code.file and slips.holes(host.source_lines(code.file) or {}) or {}) do
    if hole.is_sure then
      report(code, hole, hole.message)
    else
      host.warn(("%s:%d: %s"):format(code.file, hole.line, hole.message))
    end
  end
end

function lint.run()
  local files, has_failed = {}, false
  for _, mod in ipairs(loader.mods) do
    if mod.status then
      read_files(mod, files)
      has_failed = has_failed or mod.status == "failed"
    end
  end
  for _, code in ipairs(files) do
    if survey.examined[code.mod] then
      check_holes(code)
    end
    for _, use in ipairs(survey.examined[code.mod] and code.uses or {}) do
      if use.kind ~= "write" then
        check_name(code, use)
      end
      check_absent_library(code, use)
      if use.kind == "call" then
        report(code, use, slips.unfilled_gap(follow(code, use), use.args))
      end
    end
  end
  for _, rules in ipairs(Rules.all) do
    check_rules(rules, has_failed)
    check_listeners(rules)
  end
end

return lint
