-- What solving and search need of a game: what can be done, one step of it, and how well a game came out.

local ask = require("play.ask")
local choices = require("play.choices")
local commands = require("play.commands")
local host = require("host")
local instances = require("play.instances")
local lifecycle = require("play.lifecycle")
local live = require("play.live")
local ordered = require("sandbox.ordered")
local playtest = require("tools.playtest")
local text = require("play.text")

local contents = require("sandbox.frozen").contents

local search = {}

local NONE = {}

---@type fun(state: table): number
local score

---The bot that makes characters, answers free text and plays rollouts.
---@type Bot
local guide

---@type table<string, Bot>, table<string, any>
local known_bots, chosen_options = {}, {}

-- States that differ only in `moves` are the same, unless a rule reads it. So it is taken out of the state while
-- rules run, and its reads are counted.
local moves, reads_left, reads_moves = 0, 0, false

local WATCHED = {
  __index = function(_, key)
    if key == "moves" then
      reads_left = reads_left - 1
      reads_moves = reads_moves or reads_left < 0
      return moves
    end
  end,
  __newindex = function(state, key, value)
    if key == "moves" then
      moves = value
    else
      rawset(state, key, value)
    end
  end,
}

---@param state table
---@param own_reads integer How many the engine makes itself.
local function watch(state, own_reads)
  moves, reads_left, state.moves = state.moves, own_reads, nil
  setmetatable(state, WATCHED)
end

---@param state table
local function unwatch(state)
  setmetatable(state, nil).moves = moves
end

---@return boolean
function search.reads_moves()
  return reads_moves
end

---@param metric table
---@param value any
---@return number
local function as_number(metric, value)
  if type(value) == "boolean" then
    return value and 1 or 0
  elseif type(value) ~= "number" or value ~= value or math.abs(value) > 1e100 then
    local message = 'The metric %s cannot be a goal, since it can be %s when the ending is "%s". A goal needs a number.'
    local found = value == nil and "nil" or ('"%s"'):format(host.excerpt(text.display(value)))
    host.refuse(message:format(metric.id, found, live.state.ending), "bad_goal")
  end
  return value
end

---@param metric table
---@return fun(state: table): number
local function scorer(metric)
  local value, find_actors = metric.value, metric.each_actor and live.rules.spec.actors
  return function(state)
    local sum = find_actors and 0 or as_number(metric, value(state))
    for _, actor in ipairs(find_actors and find_actors(state) or NONE) do
      sum = sum + as_number(metric, value(state, actor))
    end
    return sum
  end
end

---@param id? string
local function refuse_goal(id)
  local lists = live.rules.lists
  local endings, metrics = ordered.keys(lists.endings.by_key), ordered.keys(lists.metrics.by_key)
  metrics[#metrics + 1] = not lists.metrics.by_key.moves and "moves" or nil
  local known = ("a metric (%s)"):format(table.concat(metrics, ", "))
  known = endings[1] and ("an ending (%s) or %s"):format(table.concat(endings, ", "), known) or known
  local all = table.move(metrics, 1, #metrics, #endings + 1, endings)
  local lead = id and ('There is no goal "%s".%s'):format(host.excerpt(id), host.did_you_mean(id, all))
    or "This game names no goal of its own, so give one."
  host.refuse(("%s A goal is %s."):format(lead, known), "bad_goal")
end

---Chooses what a finished game is scored by.
---@param id? string With none, the game's own goal.
---@return table goal
function search.aim(id)
  local lists, kind = live.rules.lists, "metric"
  id = id or live.rules.spec.goal
  if lists.endings.by_key[id] then
    kind, score = "ending", function(state)
      return state.ending == id and 1 or 0
    end
  elseif lists.metrics.by_key[id] then
    score = scorer(lists.metrics.by_key[id])
  elseif id == "moves" then
    kind, score = "moves", function()
      return 0
    end
  else
    refuse_goal(id)
  end
  reads_moves = false
  return { id = id, kind = kind }
end

---Takes the options of the state in play for the games that are started from now on.
---@return string[] bots The game's own.
function search.take_options()
  chosen_options = host.copy(live.state.options)
  local ids = {}
  for at, bot in ipairs(live.rules.lists.bots.items) do
    ids[at] = bot.id
  end
  return ids
end

---@param first any
---@param ... any
---@return any ... The bot's turn, once chance is ready for its command.
local function in_stream(first, ...)
  local known = live.rules.commands
  local command = known[first] or known[...]
  host.next_stream(command and command.id or "")
  return first, ...
end

---@param id string
---@return Bot
local function new_guide(id)
  local bot = playtest.hurried_bot(id)
  local play = bot.play
  bot.play = function(state)
    return in_stream(play(state))
  end
  return bot
end

---@param id string
function search.follow(id)
  guide = known_bots[id] or new_guide(id)
  known_bots[id] = guide
  playtest.use(guide, chosen_options)
end

---@param command? Command
---@return boolean
local function makes_character(command)
  for _, arg in ipairs(command and command.args or NONE) do
    if arg.kind == "name" then
      return true
    end
  end
  return false
end

---Adds the commands that are open to whoever is up.
---@param state table
---@param prefix string
---@param lines string[]
---@param kinds integer[]
---@return boolean has_more Whether one that makes a character is open too.
local function add_open(state, prefix, lines, kinds)
  local list, has_more = live.rules.command_list, false
  for at = 1, #list do
    local command = list[at]
    if commands.is_open(command, state) then
      if command.args[1] and makes_character(command) then
        has_more = true
      else
        local is_minor = not command.is_move and command.entry.weight == 0
        lines[#lines + 1] = prefix .. command.id
        kinds[#lines] = (command.args[1] and 1 or 0) + (is_minor and 2 or 0)
      end
    end
  end
  return has_more
end

---The guide's turn, with any actor made the one who is up.
---@param state table
---@param first any
---@param ... any
---@return Command? command Nil if it leaves the turn to chance.
---@return any ... Its arguments.
local function read_turn(state, first, ...)
  local known = live.rules.commands
  if ... and not known[first] and type(first) == "table" and first.name then
    state.actor = first
    return known[...], select(2, ...)
  end
  return known[first], ...
end

---The commands that can be given now. There are none while the guide is making characters.
---@return string[] lines
---@return integer[] kinds 1 for having arguments, plus 2 if bots are to leave it alone.
function search.open_commands()
  local state, find_actors, lines, kinds, has_more = live.state, live.rules.spec.actors, {}, {}, false
  local up = state.actor
  watch(state, 0)
  if find_actors then
    for _, actor in ipairs(find_actors(state)) do
      state.actor = actor
      has_more = add_open(state, actor.name .. " ", lines, kinds) or has_more
    end
    state.actor = up
  else
    has_more = add_open(state, "", lines, kinds)
  end
  unwatch(state)
  if has_more and lines[1] and makes_character((read_turn(state, guide.play(state)))) then
    return NONE, NONE
  end
  return lines, kinds
end

---@param line string A command with some of its arguments.
---@return table question The next of them.
---@return boolean is_last
function search.next_argument(line)
  watch(live.state, 0)
  local command, rest = commands.parse(line)
  ---@cast command Command
  local given = commands.split_arguments(command, rest)
  for at, word in ipairs(given) do
    local arg = command.args[at]
    given[at] = ask.gathered(arg, choices.read(arg, choices.source(arg, table.unpack(given, 1, at - 1)), word))
  end
  local arg = command.args[#given + 1]
  return ask.describe(arg, choices.source(arg, table.unpack(given)), table.unpack(given)), #given + 1 == #command.args
end

---What a person would type for an answer of a bot's.
---@param question table
---@param source? any[]
---@param answers any[]
---@return string
local function as_typed(question, source, answers)
  local offered, words = source and choices.offered(question, source) or NONE, {}
  for at, answer in ipairs(answers) do
    local id, namesakes, place = choices.id_of(answer), 0, nil
    for number, option in ipairs(offered) do
      namesakes = namesakes + (choices.id_of(option) == id and 1 or 0)
      place = place or option == answer and number or nil
    end
    words[at] = place and (namesakes > 1 or id:find("[ ,]")) and tostring(place) or id
  end
  return table.concat(words, " ")
end

---@return string? line What the guide would type, unless it leaves the turn to chance.
function search.suggest_command()
  local state = live.state
  local turn = table.pack(read_turn(state, guide.play(state)))
  local command = table.remove(turn, 1)
  if not command then
    return nil
  end
  local words = { live.rules.spec.actors and state.actor and state.actor.name .. " " .. command.id or command.id }
  for at, arg in ipairs(command.args) do
    if turn[at] == nil then
      break
    end
    local source = choices.source(arg, table.unpack(turn, 1, at - 1))
    local word = as_typed(arg, source, { ask.as_bot_meant(arg, source, turn[at]) })
    turn[at] = ask.gathered(arg, choices.read(arg, source, word))
    words[at + 1] = word:find(" ") and '"' .. word .. '"' or word
  end
  return table.concat(words, " ")
end

---@param question table
---@param ... any
---@return "typed"|"skipped" how
---@return string? typed Nil for a choice that the guide leaves to chance.
local function guides_answer(question, ...)
  local answer, source = guide.answers[question.id], choices.source(question, ...)
  local answers = type(answer) == "function" and { answer(live.state, question, ...) } or { answer }
  local is_text = question.kind and question.kind ~= "number" or not (question.kind or source)
  if answers[1] == false and question.optional or not answers[1] and is_text and question.optional then
    return "skipped"
  elseif not answers[1] then
    return "typed", is_text and as_typed(question, source, { ask.at_random(question, source) }) or nil
  end
  return "typed", as_typed(question, source, answers)
end

---@param question table
---@param ... any
local function stop_with_answer(question, ...)
  local how, typed = guides_answer(question, ...)
  host.refuse(how == "skipped" and "/skip" or typed or "", "suggestion")
end

---Says what becomes of a question that is left to the guide.
---@param only_tells boolean The command is refused, with the answer as the message.
function search.deputise(only_tells)
  live.deputy = only_tells and stop_with_answer or guides_answer
end

---Whether a list of the state's holds several items of one that the last command shuffled.
---@param state table
---@return boolean
local function keeps_shuffle(state)
  local is_mixed, seen, work = {}, { [state] = true }, { state }
  for _, shuffle in ipairs(live.shuffles) do
    seen[shuffle.source] = true
    for _, list in next, shuffle do
      for _, item in ipairs(list) do
        is_mixed[item] = true
      end
    end
  end
  for _, holder in ipairs(work) do
    local found = 0
    for key, value in next, holder do
      found = found + (math.type(key) and is_mixed[value] and 1 or 0)
      if type(value) == "table" and not seen[value] and not contents[value] then
        work[#work + 1], seen[value] = value, true
      end
    end
    if found > 1 then
      return true
    end
  end
  return false
end

---Runs a line, if there is one, and tells where the game stands.
---@param line? string
---@return number? score Once the game is over.
---@return integer moves
---@return boolean keeps_shuffle
function search.step(line)
  local state = live.state
  watch(state, line and 1 or 0)
  if line then
    commands.run_line(line)
  end
  local scored = state.ending and score(state)
  unwatch(state)
  return scored, moves, live.shuffles ~= nil and not scored and keeps_shuffle(state)
end

local MOST_DEPTH, MOST_KINDS, MOST_FACTS = 3, 12, 200

---What a player could tell two states apart by: each number, switch and name, and the length of each list.
---@return table<string, any>
function search.facts()
  local facts, count = {}, 0
  local function add(name, value, depth)
    local kind = type(value)
    if count > MOST_FACTS then
      return
    elseif host.is_bag(value) or host.is_draw(value) then
      local ids = #value < MOST_FACTS and value:ids() or NONE
      add(name .. " count", #value)
      add(name .. " total", value:total())
      for _, id in ipairs(#ids <= MOST_KINDS * 5 and ids or NONE) do
        facts[name .. " " .. id] = (facts[name .. " " .. id] or 0) + 1
      end
    elseif kind == "table" and contents[value] then
      add(name, value.id or value.name)
    elseif kind == "table" and depth < MOST_DEPTH then
      add(name .. " count", value[1] ~= nil and #value or nil)
      for key, inner in ordered.pairs(value) do
        add(name .. "." .. choices.id_of(key), (type(key) == "string" or #value <= 4) and inner or nil, depth + 1)
      end
    elseif kind == "number" or kind == "string" or kind == "boolean" then
      facts[name], count = value, count + 1
    end
  end
  for key, value in ordered.pairs(live.state) do
    if key ~= "options" and key ~= "campaign" and (key ~= "moves" or reads_moves) then
      add(choices.id_of(key), key == "actor" and value.name or value, 1)
    end
  end
  return instances.map(facts)
end

function search.start()
  lifecycle.start(host.copy(chosen_options), {})
end

return search
