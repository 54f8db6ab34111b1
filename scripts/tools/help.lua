-- `help`, `rules` and `mods`, drawn from the content itself.

local Rules = require("define.rules")
local choices = require("play.choices")
local commands = require("play.commands")
local host = require("host")
local live = require("play.live")
local loader = require("define.loader")
local options = require("play.options")
local ordered = require("sandbox.ordered")
local text = require("play.text")

local help = {}

---@param title string
---@param are_moves boolean
local function list_commands(title, are_moves)
  local rows = {}
  for _, command in ipairs(live.rules.command_list) do
    rows[#rows + 1] = command.is_move == are_moves and { commands.usage(command), command.entry.help or "" } or nil
  end
  if #rows > 0 then
    text.show("heading", title)
    host.columns(rows)
  end
end

function help.overview()
  list_commands("Moves", true)
  if live.rules.spec.actors then
    text.show("aside", "Put a name first to say who acts. Without one, it is whoever is up.")
  end
  list_commands("Commands", false)
end

---@param id string
function help.command(id)
  local command = live.rules.commands[id]
    or commands.refuse_unknown(id, live.rules.command_list, ordered.keys(live.reserved_words))
  ---@cast command Command
  text.show("heading", commands.usage(command))
  text.say(command.entry.help or "It has no help.")
  for _, arg in ipairs(command.args) do
    local rows = {}
    for at, option in ipairs(type(arg.from) ~= "function" and choices.offered(arg, choices.source(arg)) or {}) do
      rows[at] = { choices.id_of(option), choices.label(option) }
    end
    if #rows > 0 then
      text.say("{} is one of:", arg.id:upper())
      host.columns(rows)
    end
  end
  local open, why = commands.is_open(command, live.state)
  if not open then
    text.show("aside", "Not open now. {}", why or "")
  end
end

function help.options()
  local rows = {}
  for at, option in ipairs(live.rules.lists.options.items) do
    rows[at] = { ("%s=%s"):format(option.id, options.show(live.state.options[option.id])), option.help or "" }
  end
  if #rows > 0 then
    text.show("heading", "Options (--set NAME=VALUE, or `gm set NAME VALUE`)")
    host.columns(rows)
  end
end

---@param topic string Empty for all.
function help.rules(topic)
  local list, spec = live.rules.lists.rules, live.rules.spec
  if topic == "options" and not list.by_key.options then
    return help.options()
  elseif topic ~= "" and not list.by_key[topic] then
    local names = ordered.keys(list.by_key)
    local message = 'There is no rule about "%s".%s The topics are %s.'
    host.refuse(
      message:format(host.excerpt(topic), host.did_you_mean(topic, names), text.display(names)),
      "bad_command"
    )
  elseif topic == "" then
    text.show("heading", spec.name or spec.id)
    text.say(spec.help or "`help` lists what you can do.")
  end
  for _, rule in ipairs(topic == "" and list.items or { list.by_key[topic] }) do
    text.show("heading", "{}{}", rule.title or rule.id, rule.house and " (house rule, added by sporran or a mod)" or "")
    require("api").carry_out(rule.text, live.state)
  end
  if topic == "" then
    help.options()
    if spec.credit then
      text.show("aside", spec.credit)
    end
  end
end

local MOST_NAMES = 6

---Each loaded mod with what it changed in this game. Those that the game depends on are marked.
---@return table[]
function help.mods()
  local groups, needed = {}, {}
  for _, change in ipairs(live.rules.changes) do
    local own, key = groups[change.mod] or {}, change.verb .. " " .. change.list
    if not own[key] then
      own[key] = { key = key }
      own[#own + 1] = own[key]
    end
    groups[change.mod], needed[change.mod] = own, true
    table.insert(own[key], change.name or "?")
    for other in next, change.mod.requires do
      needed[other] = true
    end
  end
  local listed = {}
  for _, mod in ipairs(loader.mods) do
    local changes = {}
    for at, names in ipairs(groups[mod] or {}) do
      local more = #names > MOST_NAMES and (" and %d more"):format(#names - MOST_NAMES) or ""
      changes[at] = ("%s: %s%s"):format(names.key, table.concat(names, ", ", 1, math.min(#names, MOST_NAMES)), more)
    end
    for _, other in ipairs(Rules.all) do
      changes[#changes + 1] = other ~= live.rules and other.place.mod == mod and "defined game: " .. other.id or nil
    end
    if mod.status and not mod.shipped then
      listed[#listed + 1] = { index = mod.index, changes = changes, is_needed = needed[mod] or false }
    end
  end
  return listed
end

return help
