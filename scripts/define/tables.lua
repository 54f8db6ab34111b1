-- Random tables: their rows stay in Lua, and the host decides which come up.

local fields = require("define.fields")
local frozen = require("sandbox.frozen")
local host = require("host")
local instances = require("play.instances")
local live = require("play.live")
local looking = require("play.looking")
local places = require("define.places")
local shapes = require("define.shapes")

local roll_plain = host.roll_plain

---@class RandomTable
---@field spec table
---@field repeats boolean
---@field retired string[] The faces of removed rows.
---@field title? string What its file calls it.
---@field is_imported? boolean
---@field tail? table The rows of the last file that no Lua names, and their places.
---@field index? integer Its number in the host, once its game is in play.
---@field is_plain? boolean No row has a condition or rolls on another table.

local tables = {}

local ROLL_OPTIONS = fields.declare({ modifier = "integer?", die = "string?" })
local FROM_FILE = { dice = true, extras = true, unread = true }

---A row with its dice rolled and its outer rows merged in. It reads through to the rows as written.
---@param result table From the host.
---@return table
local function as_row(result)
  local rows = {}
  for at = 1, #result.rows, 2 do
    rows[#rows + 1] = live.rules.tables[result.rows[at]].items[result.rows[at + 1]]
  end
  return result.fields and instances.based_on(result.fields, rows) or rows[1]
end

---@param table_index integer
---@param row integer
---@return boolean
local function allows(table_index, row)
  return looking.call(live.rules.tables[table_index].items[row].when, live.state) and true or false
end

---@param list Collection
---@param random RandomTable
local function add_methods(list, random)
  local view, items = list.view, list.items --[[@as table]]

  ---@param self any
  ---@param name string
  ---@return integer
  local function index_for(self, name)
    if self ~= list.view then
      error(("Write a colon before %s, not a dot."):format(name), 3)
    end
    return random.index or error("A table is rolled during play, inside a rule, not while mods load.", 3)
  end

  function items.roll(self, options)
    local results
    if random.is_plain and not options and self == view then
      local row = roll_plain(random.index)
      if row then
        return items[row]
      end
      results = host.last_rolled()
    else
      if options then
        fields.require("roll", options, ROLL_OPTIONS)
      end
      results = host.roll_table(index_for(self, "roll"), allows, options and options.modifier, options and options.die)
    end
    for at, result in ipairs(results) do
      results[at] = as_row(result)
    end
    return table.unpack(results)
  end

  function items.refill(self)
    host.refill(index_for(self, "refill"))
  end
end

---@param rules Rules
---@param spec table
---@return Collection
local function new_table(rules, spec)
  local list = rules:new_list(spec, shapes.row, { dice = true })
  if not list.random then
    rules.tables[#rules.tables + 1] = list
  end
  list.random = { spec = spec, repeats = spec.repeats ~= false, retired = {} }
  add_methods(list, list.random)
  return list
end

---@param rules Rules
---@param list Collection
---@param imported table One table of a file.
---@param are_added boolean Whether the rows join a table that has its own.
---@param mod Mod
local function add_rows(rules, list, imported, are_added, mod)
  local whole = { file = imported.file, line = imported.line, mod = mod }
  local file, rows, lines, bare_dice = imported.file, imported.rows, imported.lines, imported.bare_dice
  local is_doubtful = require("define.columns").fit(list, rows, whole)
  local tail = { before = #list.items, rows = rows, places = {} }
  for at = 1, #rows do
    local row, place = rows[at], { file = file, line = lines[at], mod = mod, bare_dice = bare_dice[at] }
    if are_added then
      -- The table's own die is taken, so ranges become weights in the same proportion.
      row.roll, row.weight = nil, imported.shares and imported.shares[at] or row.weight
    end
    -- Files that no Lua names are read last, so nothing can change their rows.
    local entry = places.file and not row.roll_on and frozen.light_window(row) or row
    if is_doubtful[at] then
      list:check(entry, place, FROM_FILE)
    end
    list:append(entry, place)
    tail.places[#tail.places + 1] = entry ~= row and place or nil
  end
  -- The host finds these rows by position, which is far quicker in a long table than by entry.
  list.random.tail = #tail.places == #rows and #list.items == tail.before + #rows and tail or nil
  if are_added then
    rules:note(whole, "added", list.id, ("%d from %s"):format(#imported.rows, imported.file))
  end
end

---@param rules Rules
---@param spec table
---@param imported table
---@return Collection
local function new_imported(rules, spec, imported)
  spec.die = spec.die or imported.die
  if spec.repeats == nil then
    spec.repeats = imported.repeats
  end
  local list = new_table(rules, spec)
  list.random.title, list.random.is_imported = imported.name, true
  host.unmetered(add_rows, rules, list, imported, false, list.place.mod)
  return list
end

---The tables that files roll on in other files, by game.
---@type table<Rules, table[]>
local linked = {}

---@param rules Rules
---@param mod Mod
---@param file string
---@param name? string
---@param layout? string
---@return table[]
local function read_tables(rules, mod, file, name, layout)
  local own, others = host.read_tables(mod.index, file, name, layout)
  linked[rules] = linked[rules] or {}
  for _, imported in ipairs(others) do
    imported.mod = mod
    table.insert(linked[rules], imported)
  end
  return own
end

---Brings in the tables that links lead to, unless the game has them by now.
---@param rules Rules
function tables.add_linked(rules)
  local titles = {}
  for _, list in ipairs(rules.tables) do
    titles[list.random.title or list.id] = true
  end
  for _, imported in ipairs(linked[rules] or {}) do
    if not rules.lists[imported.id] and not titles[imported.name] then
      places.file = { file = imported.file, line = imported.line, mod = imported.mod }
      new_imported(rules, { id = imported.id }, imported)
    end
  end
  linked[rules], places.file = nil, nil
end

---@param rules Rules
---@param spec table
---@return table
function tables.define(rules, spec)
  fields.require("table", spec, shapes.table, { rows = true })
  local imported = spec.file and read_tables(rules, places.here().mod, spec.file, spec.name or spec.id, spec.layout)[1]
  local list = imported and new_imported(rules, spec, imported) or new_table(rules, spec)
  for _, row in ipairs(spec) do
    list:add(row, list.place)
  end
  return list.view
end

---Says so if a file that makes a new table looks meant for one of the game's own.
---@param rules Rules
---@param imported table
local function warn_if_astray(rules, imported)
  local names = {}
  for _, other in ipairs(rules.tables) do
    if not other.random.is_imported then
      names[#names + 1] = other.id
      if ("_" .. imported.stem .. "_"):find("_" .. other.id .. "_", 1, true) then
        local message = '%s makes a new table, "%s", and adds nothing to %s. For that, a file is named %s.csv or '
          .. "%s.md and holds one table."
        return host.warn(message:format(imported.file, imported.id, other.id, other.id, other.id))
      end
    end
  end
  local hint = host.did_you_mean(imported.id, names)
  if hint ~= "" then
    host.warn(('%s makes a new table, "%s".%s'):format(imported.file, imported.id, hint))
  end
end

---Takes in a table file that needs no Lua: a known name adds rows, and a new one makes a table.
---@param rules Rules
---@param mod Mod
---@param file string
function tables.import(rules, mod, file)
  for _, imported in ipairs(read_tables(rules, mod, file)) do
    places.file = { file = imported.file, line = imported.line, mod = mod }
    local list = rules.lists[imported.id]
    if list and not list.random then
      local message = '%s: %s has a list "%s" that a file cannot add to, so this table is called "%s_table".'
      host.warn(message:format(imported.file, rules.id, list.id, list.id))
      new_imported(rules, { id = imported.id .. "_table" }, imported)
    elseif list then
      if imported.id ~= imported.stem then
        host.warn(
          ('%s: the rows under "%s" join the %s of %s.'):format(imported.file, imported.name, list.id, rules.id)
        )
      end
      host.unmetered(add_rows, rules, list, imported, true, mod)
    else
      warn_if_astray(rules, imported)
      new_imported(rules, { id = imported.id }, imported)
    end
  end
end

---A row that another table rolls on ends up as that table's result, so its slips matter there.
---@param rules Rules
---@param list Collection
---@param inner integer[]
local function check_inner_rows(rules, list, inner)
  for _, at in ipairs(list.leeway.extras and {} or inner) do
    local other = rules.tables[at]
    local leeway = { dice = true, extras = true, partial = true, unread = other.random.is_imported }
    for _, row in ipairs(other.leeway.extras and other.items or {}) do
      for _, fault in ipairs(fields.faults(row, list.fields, leeway) or {}) do
        other:reject(row, places.of[row], ("%s rolls on this table, and %s"):format(list.id, fault.message), fault.key)
      end
    end
  end
end

---Has the host lay out a game's tables and report their gaps, overlaps and loops.
---@param rules Rules
---@param is_in_play boolean
function tables.seal(rules, is_in_play)
  local specs = {}
  for at, list in ipairs(rules.tables) do
    local random, texts = assert(list.random), {}
    for name, kind in next, list.fields do
      texts[name] = not kind.accepts.number
    end
    specs[at] = {
      id = list.id,
      title = random.title,
      die = random.spec.die,
      repeats = random.repeats,
      retired = random.retired,
      is_imported = random.is_imported,
      is_broken = list.is_broken,
      place = list.place,
      rows = list.items,
      tail = random.tail,
      contents = frozen.contents,
      keys = list.keys,
      texts = texts,
    }
  end
  for at, built in ipairs(host.build_tables(specs, places.of, is_in_play)) do
    local list = rules.tables[at]
    check_inner_rows(rules, list, built.inner)
    if is_in_play then
      list.random.index, list.random.is_plain = at, built.is_plain
    end
  end
end

return tables
