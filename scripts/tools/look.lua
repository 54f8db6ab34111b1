-- What a front end asks about the game as it stands. Nothing here changes it.

local ask = require("play.ask")
local choices = require("play.choices")
local commands = require("play.commands")
local host = require("host")
local instances = require("play.instances")
local lifecycle = require("play.lifecycle")
local live = require("play.live")
local looking = require("play.looking")
local options = require("play.options")
local ordered = require("sandbox.ordered")
local outcomes = require("play.outcomes")
local shapes = require("define.shapes")
local text = require("play.text")

local look = {}

---A game that does not describe itself shows its own fields, unless they could give a secret away to a player.
---@param seat? string
---@param only_plain? boolean Numbers, words and switches.
---@return table<string, any>
local function own_fields(seat, only_plain)
  local fields = {}
  for key, value in next, seat and host.has_secret() and {} or live.state do
    local is_plain = type(value) ~= "table" and type(value) ~= "userdata"
    if type(key) == "string" and not shapes.reserved_state[key] and (is_plain or not only_plain) then
      fields[key] = value
    end
  end
  return fields
end

---@param hook string
---@param ... any
local function fire(hook, ...)
  if live.rules.listeners[hook][1] then
    looking.call(lifecycle.fire, hook, ...)
  end
end

---@param seat? string The name of the player who is looking. With none, it is the GM.
---@return table
function look.view(seat)
  local view = live.rules.listeners.view[1] and {} or own_fields(seat, true)
  fire("view", view, seat and choices.actor_called(seat))
  return instances.map(view)
end

---@param seat? string
function look.sheet(seat)
  if #live.rules.listeners.sheet == 0 then
    require("tools.sheet")(live.rules.listeners.view[1] and look.view(seat) or own_fields(seat))
  end
  fire("sheet", seat and choices.actor_called(seat))
end

---A player sees the game as if they were up.
---@param seat? string
local function take_seat(seat)
  live.state.actor = seat and choices.actor_called(seat) or live.state.actor
end

---@param seat? string
---@return string[] open The commands that can be given now.
function look.prompt(seat)
  take_seat(seat)
  fire("prompt")
  local open = {}
  for _, command in ipairs(live.rules.command_list) do
    open[#open + 1] = commands.is_open(command, live.state) and command.id or nil
  end
  return open
end

---@return string[]
function look.actors()
  local names, find = {}, live.rules.spec.actors
  for at, actor in ipairs(find and find(live.state) or {}) do
    names[at] = actor.name
  end
  return names
end

---@param listeners function[]
---@param place integer Of the seat among their arguments.
---@param by_default boolean What holds when there are none.
---@return boolean
local function ignore_seat(listeners, place, by_default)
  for _, listener in ipairs(listeners) do
    local info = debug.getinfo(listener, "u")
    if info.isvararg or info.nparams >= place then
      return false
    end
  end
  return listeners[1] ~= nil or by_default
end

---@return table
function look.cast()
  local is_view_shared = ignore_seat(live.rules.listeners.view, 3, not host.has_secret())
  return {
    actors = look.actors(),
    has_actors = live.rules.spec.actors ~= nil,
    is_view_shared = is_view_shared,
    is_sheet_shared = ignore_seat(live.rules.listeners.sheet, 2, is_view_shared),
  }
end

---@param name? string With none, nobody is up.
function look.put_up(name)
  live.state.actor = name and choices.actor_called(name)
end

---@return { id: string, title: string }[]
function look.topics()
  local topics = {}
  for at, rule in ipairs(live.rules.lists.rules.items) do
    topics[at] = { id = rule.id, title = rule.title or rule.id }
  end
  return topics
end

---@param command Command
---@return table
function look.offer(command)
  host.running(command.place)
  local entry, args, open, why = command.entry, {}, commands.is_open(command, live.state)
  for at, arg in ipairs(open and command.args or {}) do
    local waits = at > 1 and type(arg.from) == "function"
    args[at] = ask.describe(setmetatable({ who = false }, { __index = arg }), waits and {} or choices.source(arg))
  end
  return {
    id = command.id,
    name = entry.name or command.id,
    help = entry.help,
    is_move = command.is_move,
    open = open,
    why = not open and commands.why_closed(command, why) or nil,
    args = args,
  }
end

---@param seat? string
---@return table[]
function look.offers(seat)
  take_seat(seat)
  local offers = {}
  for at, command in ipairs(live.rules.command_list) do
    offers[at] = look.offer(command)
  end
  return offers
end

---@return { name: string, bag: sporran.Bag }[]
function look.bags()
  local bags = {}
  for key, value in ordered.pairs(live.state) do
    bags[#bags + 1] = host.is_bag(value) and { name = tostring(key), bag = value } or nil
  end
  return bags
end

function look.show_bags()
  local bags = look.bags()
  if #bags == 0 then
    host.refuse("This game has no bag.", "not_open")
  end
  for _, found in ipairs(bags) do
    host.show_bag(found.name, found.bag)
  end
end

---@param word string
---@return boolean
function look.claims(word)
  return live.rules.commands[word] ~= nil
end

---@param arg table
---@param source? any[]
---@return any first
---@return any[] picks
local function first_choice(arg, source)
  local picks = { table.unpack(choices.open(source) or {}, 1, arg.count or 1) }
  return picks[1] or arg.kind == "number" and (choices.range(arg) or 1) or nil, picks
end

---A line that gives a command with the first choice for each argument that it needs.
---@param command Command
---@return string
local function example_line(command)
  local words, values = { command.id }, {}
  for at, arg in ipairs(command.args) do
    local value, picks = first_choice(arg, not arg.optional and choices.source(arg, table.unpack(values)) or nil)
    if arg.optional or value == nil then
      break
    end
    for index, pick in ipairs(picks) do
      picks[index] = choices.id_of(pick)
    end
    local word = picks[1] and table.concat(picks, " ") or tostring(value)
    values[at], words[at + 1] = value, word:find(" ") and '"' .. word .. '"' or word
  end
  return table.concat(words, " ")
end

---@return string[]
function look.move_ids()
  local ids = {}
  for _, command in ipairs(live.rules.command_list) do
    ids[#ids + 1] = command.is_move and command.id or nil
  end
  return ids
end

---@param id string
---@return string? line
function look.line_if_open(id)
  local command = live.rules.commands[id]
  host.running(command.place)
  return commands.is_open(command, live.state) and example_line(command) or nil
end

---@param line string
---@return string? name What the line gives, unless that is a move.
function look.other_than_move(line)
  local command = commands.parse(line)
  if not command then
    return line
  end
  return not command.is_move and command.id or nil
end

---The game's own bands in their order, so that odds are listed as the rules list them.
---@param only_forcible? boolean Leaves out those that a GM cannot force.
---@return { id: string, name: string }[]
function look.bands(only_forcible)
  local bands = {}
  for _, list in ipairs(live.rules.order) do
    for _, band in ipairs(list.bands and (list.obeys_gm or not only_forcible) and list.items or {}) do
      bands[#bands + 1] = { id = band.id, name = outcomes.name(band) }
    end
  end
  return bands
end

---@param known { id: string }[]
---@param into string[]
---@return string[]
local function add_ids(known, into)
  for _, command in ipairs(known) do
    into[#into + 1] = command.id
  end
  return into
end
look.add_ids = add_ids

---@param command? Command
---@param position integer
---@return string[]
local function argument_choices(command, position)
  local arg, ids = command and command.args[position], {}
  for at, option in ipairs(arg and arg.from and choices.offered(arg, choices.source(arg)) or {}) do
    ids[at] = choices.id_of(option)
  end
  return ids
end

---What could follow the whole words typed so far.
---@param words string[]
---@return string[]
function look.complete(words)
  local rules, first = live.rules, text.fold(words[1] or "")
  if first == "gm" and not rules.commands.gm then
    local gm = require("tools.gm")
    local known, list = gm.commands()
    return #words == 1 and add_ids(gm.of_the_host, add_ids(list, {})) or argument_choices(known[words[2]], #words - 1)
  elseif first == "rules" and not rules.commands.rules then
    return ordered.keys(rules.lists.rules.by_key)
  elseif choices.actor_called(first) then
    table.remove(words, 1)
    return #words == 0 and add_ids(rules.command_list, {}) or argument_choices(rules.commands[words[1]], #words)
  elseif #words > 0 then
    return argument_choices(rules.commands[first], #words)
  end
  local names = add_ids(rules.command_list, {})
  for _, name in ipairs(look.actors()) do
    names[#names + 1] = name
  end
  return names
end

---@return table
function look.about()
  local spec, listed = live.rules.spec, {}
  for at, option in ipairs(live.rules.lists.options.items) do
    local suggestions = {}
    for index, suggestion in ipairs(option.suggest or {}) do
      suggestions[index] = { id = options.show(suggestion.value), text = suggestion.text }
    end
    local value = options.show(live.state.options[option.id])
    local recommended = option.recommend and option.recommend(host.copy(live.state.options))
    listed[at] = {
      id = option.id,
      help = option.help,
      value = value,
      recommended = recommended ~= nil and options.show(recommended) or value,
      ask = option.ask,
      suggestions = suggestions,
    }
  end
  local name = spec.name or spec.id
  return {
    id = spec.id,
    name = name,
    help = spec.help,
    credit = spec.credit,
    opening = spec.opening,
    has_actors = spec.actors ~= nil,
    options = listed,
  }
end

return look
