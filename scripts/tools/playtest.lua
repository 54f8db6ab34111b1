-- Plays whole games with a bot, and hands the host what the game's metrics make of each.

local bots = require("play.bots")
local host = require("host")
local lifecycle = require("play.lifecycle")
local live = require("play.live")
local options = require("play.options")

local take_turn, sample = bots.take_turn, host.sample

local playtest = {}

---@type table<string, any>, Bot, integer
local chosen_options, bot, most_commands

---Plain copies, which are faster to read than content.
---@alias Measure { id: string, help: string?, value: function, each_actor: boolean }
---@type Measure[], Measure[]
local metrics, splits = {}, {}

---@type table<string, integer>
local ending_index = {}

---A use is a command with the band that it ended in. Each gets a number when it first occurs.
---@type table<Command, table<string|false, integer>>, { command: integer, band: string? }[]
local use_numbers, uses = {}, {}

---@type table<Command, integer>
local command_index = {}

---The uses of the game in play, and who made each. Which group they count for is known only at its end.
---@type integer[], any[], integer
local used, used_by, logged = {}, {}, 0

---A group counts the uses of all who share one value of every split. The tree finds it by those values.
---@alias Group { values: any[], counts: table<integer, integer> }
---@type Group[], table
local groups, group_tree = {}, {}

local function forget_uses()
  uses, groups, group_tree = {}, {}, {}
  for at, command in ipairs(live.rules.command_list) do
    use_numbers[command], command_index[command] = {}, at - 1
  end
end

---@param entry table
---@param into Measure[]
---@return table described
local function add_measure(entry, into)
  local each_actor = entry.each_actor and live.rules.spec.actors ~= nil or false
  into[#into + 1] = { value = entry.value, each_actor = each_actor }
  return { id = entry.id, help = entry.help, each_actor = each_actor }
end

local MOVES = {
  id = "moves",
  help = "Moves in a game.",
  value = function(state)
    return state.moves
  end,
}

---@param settings table<string, string>
---@param bot_id? string
---@param limit integer
---@param wanted_splits? table<string, true> With none, every split.
---@return table plan
function playtest.prepare(settings, bot_id, limit, wanted_splits)
  local lists = live.rules.lists
  chosen_options, bot, most_commands = options.complete({}, settings), bots.find(bot_id), limit
  live.is_quiet = true
  local plan = { bot = bot.id, endings = {}, commands = {}, metrics = {}, splits = {}, all_splits = {} }
  plan.other_bots = {}
  for _, other in ipairs(lists.bots.items) do
    plan.other_bots[#plan.other_bots + 1] = other.id ~= bot.id and other.id ~= "random" and other.id or nil
  end
  plan.other_bots[#plan.other_bots + 1] = bot.id ~= "random" and "random" or nil
  for at, ending in ipairs(lists.endings.items) do
    plan.endings[at], ending_index[ending.id] = ending.id, at - 1
  end
  for at, command in ipairs(live.rules.command_list) do
    plan.commands[at] = { id = command.id, is_move = command.is_move or false }
  end
  if not lists.metrics.by_key.moves then
    plan.metrics[1] = add_measure(MOVES, metrics)
  end
  for _, metric in ipairs(lists.metrics.items) do
    table.insert(plan.metrics, add_measure(metric, metrics))
  end
  for at, split in ipairs(lists.splits.items) do
    plan.all_splits[at] = split.id
    if not wanted_splits or wanted_splits[split.id] then
      table.insert(plan.splits, add_measure(split, splits))
    end
  end
  forget_uses()
  return plan
end

function playtest.start()
  local own = {}
  for id, value in next, chosen_options do
    own[id] = value
  end
  live.bot, logged = nil, 0
  lifecycle.start(own, {})
end

---@param command Command
---@param band any A band's id, or false.
---@return integer
local function number_use(command, band)
  uses[#uses + 1] = { command = command_index[command], band = band or nil }
  use_numbers[command][band] = #uses
  return #uses
end

---@param count integer
local function take_turns(count)
  local state, numbers, what, who, at = live.state, use_numbers, used, used_by, logged
  live.bot = bot
  for _ = 1, count do
    if state.ending then
      break
    end
    local command, band = take_turn(state), live.band or false
    at = at + 1
    what[at], who[at] = numbers[command][band] or number_use(command, band), state.actor or false
  end
  logged = at
end

---One command of a game that the host may restore between commands. That makes its actors anew, so they
---are logged by name.
---@return boolean is_over
function playtest.step()
  local before = logged
  take_turns(1)
  if logged > before then
    used_by[logged] = type(used_by[logged]) == "table" and used_by[logged].name or false
  end
  return live.state.ending ~= nil
end

---@param value any
---@return any
local function as_label(value)
  if type(value) == "table" then
    return value.id or value.name or value
  end
  return value == true and "yes" or value == false and "no" or value
end

---The values of the splits, for the game and then for one actor after another.
---@type any[]
local labels = {}

---Samples the splits of the game, or of one actor.
---@param state table
---@param seat integer 0 for the game.
---@param actor? table
---@return table<integer, integer> counts Those of the group that these values pick out.
local function find_group(state, seat, actor)
  local node = group_tree
  for index = 1, #splits do
    local split = splits[index]
    if split.each_actor == (seat > 0) then
      local label = as_label(split.value(state, actor))
      sample(#metrics + index, seat, label)
      labels[index] = label or false
    elseif seat == 0 then
      labels[index] = false
    end
    local below = node[labels[index]] or {}
    node[labels[index]], node = below, below
  end
  if not node.counts then
    node.values, node.counts = table.move(labels, 1, #splits, 1, {}), {}
    groups[#groups + 1] = node
  end
  return node.counts
end

local NOBODY = {}

---@param is_by_name boolean
---@return integer moves
---@return integer? ending Its index, from 0.
local function measure(is_by_name)
  local state, find_actors = live.state, live.rules.spec.actors
  local actors = find_actors and find_actors(state) or NOBODY
  for index = 1, #metrics do
    local metric = metrics[index]
    if metric.each_actor then
      for seat, actor in ipairs(actors) do
        sample(index, seat, (metric.value(state, actor)))
      end
    else
      sample(index, 0, (metric.value(state)))
    end
  end
  local shared, counts_of = find_group(state, 0), NOBODY
  if splits[1] and actors[1] then
    counts_of = { [false] = shared }
    for seat, actor in ipairs(actors) do
      counts_of[is_by_name and actor.name or actor] = find_group(state, seat, actor)
    end
  end
  local what, who = used, used_by
  for at = 1, logged do
    local counts, use = counts_of[who[at]] or shared, what[at]
    counts[use] = (counts[use] or 0) + 1
  end
  return state.moves, ending_index[state.ending]
end

---Ends a game that was played by `step`.
---@return integer moves
---@return integer? ending Its index, from 0.
function playtest.finish()
  return measure(true)
end

---@return integer moves
---@return integer? ending Its index, from 0.
function playtest.play()
  playtest.start()
  take_turns(most_commands)
  return measure(false)
end

---What was used since the host last asked. A group's `counts` follow the order of `uses`.
---@return table
function playtest.take_uses()
  local taken = { uses = uses, groups = {} }
  for at, group in ipairs(groups) do
    local counts = {}
    for use = 1, #uses do
      counts[use] = group.counts[use] or 0
    end
    taken.groups[at] = { values = group.values, counts = counts }
  end
  forget_uses()
  return taken
end

return playtest
