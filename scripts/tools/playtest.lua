-- Plays whole games with a bot, and hands the host what the game's metrics make of each.

local bots = require("play.bots")
local frozen = require("sandbox.frozen")
local host = require("host")
local lifecycle = require("play.lifecycle")
local live = require("play.live")
local loader = require("define.loader")
local look = require("tools.look")
local options = require("play.options")

local sample = host.sample

local playtest = {}

---@type table<string, any>, Bot
local chosen_options, bot

---Plain copies, which are faster to read than content.
---@alias Measure { value: function, each_actor: boolean }
---@type Measure[], Measure[]
local metrics, splits = {}, {}

---@type table<string, integer>
local ending_index = {}

---The turns of the game in play. Which group they count for is known only at its end.
---@type Turns
local log = { commands = {}, bands = {}, actors = {} }

---By a command's number, how often it ended in each band.
---@alias BandCounts table<integer, table<string, integer>>

---A group counts the uses of all who share one value of every split. The tree finds it by those values.
---@type { values: any[], uses: BandCounts }[], table
local groups, group_tree = {}, {}

local MADE_ON_DEMAND = {
  __index = function(uses, number)
    uses[number] = {}
    return uses[number]
  end,
}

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

---@param id string
---@return boolean
function playtest.has_bot(id)
  return live.rules.lists.bots.by_key[id] ~= nil
end

---@param id? string
---@return Bot
function playtest.hurried_bot(id)
  local found = bots.find(id)
  bots.hurry(found)
  return found
end

---@param player Bot
---@param values table<string, any> The game's options.
function playtest.use(player, values)
  bot, chosen_options = player, values
end

---@param settings table<string, string>
---@param bot_id? string
---@param wanted_splits string[] With none, every split.
---@return table plan
function playtest.prepare(settings, bot_id, wanted_splits)
  local lists = live.rules.lists
  chosen_options, bot = options.complete({}, settings), playtest.hurried_bot(bot_id)
  metrics, splits = {}, {}
  local is_wanted = {}
  for _, id in ipairs(wanted_splits) do
    is_wanted[id] = true
  end
  local plan = { bot = bot.id, endings = {}, commands = {}, metrics = {}, splits = {}, all_splits = {} }
  plan.other_bots, plan.bands = {}, look.add_ids(look.bands(), {})
  for _, other in ipairs(lists.bots.items) do
    plan.other_bots[#plan.other_bots + 1] = other.id ~= bot.id and other.id ~= "random" and other.id or nil
  end
  plan.other_bots[#plan.other_bots + 1] = bot.id ~= "random" and "random" or nil
  for at, ending in ipairs(lists.endings.items) do
    plan.endings[at], ending_index[ending.id] = ending.id, at - 1
  end
  for at, command in ipairs(live.rules.command_list) do
    plan.commands[at] = { id = command.id, is_move = command.is_move }
  end
  if not lists.metrics.by_key.moves then
    plan.metrics[1] = add_measure(MOVES, metrics)
  end
  for _, metric in ipairs(lists.metrics.items) do
    table.insert(plan.metrics, add_measure(metric, metrics))
  end
  for at, split in ipairs(lists.splits.items) do
    plan.all_splits[at] = split.id
    if #wanted_splits == 0 or is_wanted[split.id] then
      table.insert(plan.splits, add_measure(split, splits))
    end
  end
  return plan
end

---A mod that sets fields by names that it works out could set any, so then all stays frozen. The shipped games
---do that only to the state.
function playtest.thaw()
  local is_assigned = {}
  for _, mod in ipairs(loader.mods) do
    for _, chunk in ipairs(mod.chunks) do
      local names, has_unknown = host.assigned_fields(chunk)
      if has_unknown and not mod.shipped then
        return
      end
      for _, name in ipairs(names) do
        is_assigned[name] = true
      end
    end
  end
  frozen.thaw(is_assigned)
end

function playtest.start()
  lifecycle.start(host.copy(chosen_options), {})
end

---@param is_wanted boolean
function playtest.stand_by(is_wanted)
  live.standby = is_wanted and bot or nil
  host.end_command()
end

---@param first integer
---@param last integer
---@return boolean is_over
function playtest.take_turns(first, last)
  live.bot = bot
  if not live.state.ending then
    bots.take_turns(live.state, first, last, log)
  end
  live.bot = nil
  return live.state.ending ~= nil
end

---The turns of a game that is played from outside, with rollouts between them.
---@type Turns
local notes = { commands = {}, bands = {}, actors = {} }

---@param turn integer
---@param actor? string
function playtest.note_turn(turn, actor)
  notes.commands[turn], notes.bands[turn], notes.actors[turn] =
    live.rules.commands[live.command].number, live.band, actor
end

function playtest.take_up_notes()
  log, notes = notes, log
end

---@param value any
---@return any
local function as_label(value)
  if type(value) == "table" then
    return value.id or value.name or value.text or value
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
---@return BandCounts uses Those of the group that these values pick out.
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
  if not node.group then
    node.group = { values = table.move(labels, 1, #splits, 1, {}), uses = setmetatable({}, MADE_ON_DEMAND) }
    groups[#groups + 1] = node.group
  end
  return node.group.uses
end

local NOBODY = {}

---@param turns integer
---@return integer moves
---@return integer? ending Its index, from 0.
function playtest.measure(turns)
  local state, find_actors = live.state, live.rules.spec.actors
  local actors = find_actors and find_actors(state) or NOBODY
  for index = 1, #metrics do
    local metric = metrics[index]
    if metric.each_actor then
      for seat = 1, #actors do
        sample(index, seat, (metric.value(state, actors[seat])))
      end
    else
      sample(index, 0, (metric.value(state)))
    end
  end
  local shared, uses_of = find_group(state, 0), NOBODY
  if splits[1] and actors[1] then
    uses_of = {}
    for seat = 1, #actors do
      uses_of[actors[seat].name] = find_group(state, seat, actors[seat])
    end
  end
  local given, bands, who = log.commands, log.bands, log.actors
  for turn = 1, turns do
    local counts, band = (uses_of[who[turn]] or shared)[given[turn]], bands[turn]
    counts[band] = (counts[band] or 0) + 1
  end
  return state.moves, ending_index[state.ending]
end

---What each group used since the host last asked: a command's number, a band and a count.
---@return table[]
function playtest.take_uses()
  local taken = {}
  for at, group in ipairs(groups) do
    local uses = {}
    for number, counts in next, group.uses do
      for band, count in next, counts do
        uses[#uses + 1] = { number, band, count }
      end
    end
    taken[at] = { values = group.values, uses = uses }
  end
  groups, group_tree = {}, {}
  return taken
end

return playtest
