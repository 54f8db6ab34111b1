-- Runs each mod once, in its own globals, and after any mod that it requires.

local Rules = require("define.rules")
local api = require("api")
local frozen = require("sandbox.frozen")
local host = require("host")
local library = require("sandbox.library")
local places = require("define.places")
local seal = require("define.seal")
local tables = require("define.tables")

---@class Mod
---@field index integer
---@field name string
---@field path string
---@field shipped boolean
---@field built_in boolean
---@field is_trusted? boolean It is built in and is to be played, so its entries need no checking: `check` does that.
---@field on_request boolean It loads only if another mod requires it.
---@field scripts string[] The files to run, in order.
---@field table_files { file: string, folder: string? }[]
---@field requires table<Mod, true>
---@field globals? table
---@field modules table<string, any>
---@field chunks function[]
---@field status? "loading"|"loaded"|"failed"
---@field result any

local loader = {}

---@type Mod[]
local mods = host.mods()
loader.mods = mods
for _, mod in ipairs(mods) do
  mod.requires, mod.modules, mod.chunks = {}, {}, {}
end

local LOADING = {}

---@param source table
---@param into table
---@return table
local function copy_libraries(source, into)
  for name, value in next, source do
    into[name] = type(value) == "table" and copy_libraries(value, {}) or value
  end
  return into
end

---Fresh globals, with copies of the libraries, so that no mod can tamper with another's.
---@return table
function loader.new_globals()
  local globals = copy_libraries(api, copy_libraries(library, {}))
  globals._G, frozen.environments[globals] = globals, true
  return globals
end

---@param mod Mod
---@param file string
---@return any
local function run_file(mod, file)
  if mod.modules[file] == LOADING then
    error(("%s is still loading: these files require each other in a circle."):format(file), 0)
  elseif mod.modules[file] == nil then
    mod.modules[file] = LOADING
    local chunk, source, assignments = host.compile(mod.index, file, mod.globals)
    places.owners[source], frozen.assignments[source] = mod, assignments
    mod.chunks[#mod.chunks + 1] = chunk
    mod.modules[file] = chunk() or true
  end
  return mod.modules[file]
end

---Runs `action` as `mod`. A failure is noted as a mistake, and other mods still load.
---@param mod Mod
---@param action function
---@param ... any
---@return boolean
local function attempt(mod, action, ...)
  local outer = places.mod
  places.mod = mod
  local ok = host.attempt(mod.path, action, ...)
  places.mod, places.file = outer, nil
  return ok
end

---@type fun(mod: Mod, name: any): any
local require_for

---@param mod Mod
local function load_mod(mod)
  if mod.status then
    return
  end
  mod.status, mod.globals = "loading", loader.new_globals()
  mod.globals.require = function(name)
    return (require_for(mod, name))
  end
  local function run_scripts()
    for _, file in ipairs(mod.scripts) do
      local result = run_file(mod, file)
      mod.result = result ~= true and result or mod.result
    end
  end
  -- Counting steps slows Lua, and what is built in is known to finish.
  local ok = attempt(mod, mod.built_in and host.unmetered or run_scripts, run_scripts)
  mod.status = ok and "loaded" or "failed"
end

---@param name string
---@return Mod?
local function find_mod(name)
  for _, mod in ipairs(mods) do
    if mod.name == name and #mod.scripts > 0 then
      return mod
    end
  end
  return nil
end

---@param asker Mod
---@param name string
---@return Mod?
local function find_provider(asker, name)
  local found = Rules.all[name] and Rules.all[name].place.mod or find_mod(name)
  if found then
    return found
  end
  -- A game need not be named like its file, so the mods that define one get their turn early.
  for _, mod in ipairs(mods) do
    if mod ~= asker and not mod.shipped and not mod.status and host.mentions(mod.index, "sporran.game") then
      load_mod(mod)
    end
  end
  return Rules.all[name] and Rules.all[name].place.mod
end

---@param name string
local function fail_to_find(name)
  local names = {}
  for _, mod in ipairs(mods) do
    names[#names + 1] = mod.name
  end
  for _, rules in ipairs(Rules.all) do
    names[#names + 1] = rules.id
  end
  error(('There is no game, mod or file called "%s" to require.%s'):format(name, host.did_you_mean(name, names)), 0)
end

function require_for(mod, name)
  if type(name) ~= "string" then
    error('require takes a name in quotes, as in require("some_game").', 0)
  elseif name == "sporran" then
    return mod.globals.sporran
  end
  local file = name:gsub("%.lua$", ""):gsub("%.", "/") .. ".lua"
  local is_own = not host.is_shipped(name) and not Rules.all[name] and host.has_script(mod.index, file)
  if not frozen.is_loading and mod.modules[file] == nil and not Rules.all[name] then
    error("Call require at the top of the file, not inside a rule.", 0)
  elseif is_own then
    return run_file(mod, file)
  end
  local other = find_provider(mod, name) or fail_to_find(name)
  ---@cast other Mod
  load_mod(other)
  mod.requires[other] = true
  for further in next, other.requires do
    mod.requires[further] = true
  end
  if other.status == "failed" then
    error(('This needs "%s", which failed to load.'):format(name), 0)
  elseif Rules.all[name] then
    if other ~= mod then
      Rules.all[name]:forgive_colons()
    end
    return Rules.all[name].game
  elseif other.status == "loading" then
    error(("%s and %s require each other, so neither can load first."):format(mod.name, other.name), 0)
  end
  return other.result or true
end

---@param mod Mod
---@param game? string The game in play.
local function import_table_files(mod, game)
  for _, found in ipairs(mod.table_files) do
    local id = found.folder or game
    local shipped = id and host.is_shipped(id) and (game == nil or game == id) and find_mod(id)
    if shipped then
      load_mod(shipped)
    end
    if Rules.all[id] then
      attempt(mod, tables.import, Rules.all[id], mod, found.file)
    elseif not (id and host.is_shipped(id)) then
      host.stray_table(mod.index, found.file)
    end
  end
end

---@param roots any[]
---@param values table
local function append(roots, values)
  for _, value in next, values do
    roots[#roots + 1] = value
  end
end

local function freeze_content()
  local roots = {}
  for _, mod in ipairs(mods) do
    append(roots, { mod.globals })
    append(roots, mod.modules)
  end
  for _, rules in ipairs(Rules.all) do
    append(roots, { rules.spec, rules.mechanic })
    append(roots, rules.exports)
    for _, list in next, rules.lists do
      append(roots, list.items)
    end
  end
  host.unmetered(frozen.freeze_all, roots)
end

---A shipped game's description, from running its first file only as far as `sporran.game`.
---@param mod Mod
---@return table?
function loader.describe(mod)
  local globals, spec = loader.new_globals(), nil
  function globals.sporran.game(given)
    spec = given
    error("found")
  end
  pcall((host.compile(mod.index, mod.scripts[1], globals)))
  return spec
end

---Loads every mod, and of the shipped games only those that are needed.
---@param game? string The game to play. With none, all are loaded, and with "" none but what mods need.
---@return Rules?
function loader.load(game)
  for _, mod in ipairs(mods) do
    mod.is_trusted = mod.built_in and mod.shipped and game ~= nil
  end
  for _, mod in ipairs(mods) do
    local is_listed = game == "" and not mod.built_in
    if not mod.on_request and (not mod.shipped or game == nil or mod.name == game or is_listed) then
      load_mod(mod)
    end
  end
  for _, mod in ipairs(mods) do
    if mod.status then
      import_table_files(mod, game)
    end
  end
  for _, rules in ipairs(Rules.all) do
    if rules.place.mod.status == "loaded" then
      host.unmetered(seal, rules, rules.id == game)
    end
  end
  freeze_content()
  return Rules.all[game]
end

return loader
