-- Running one command: is it open, what are its arguments, and which hooks surround it.

local ask = require("play.ask")
local choices = require("play.choices")
local host = require("host")
local live = require("play.live")
local looking = require("play.looking")
local ordered = require("sandbox.ordered")
local text = require("play.text")

local unpack = table.unpack

local commands = {}

---@param listeners function[]
---@return function?
local function in_turn(listeners)
  return listeners[2]
      and function(state, entry)
        for at = 1, #listeners do
          if not state.ending then
            listeners[at](state, entry)
          end
        end
      end
    or listeners[1]
end

local HOOKS_AFTER = {
  moves = { "after_move", "after_command" },
  commands = { "after_command" },
  gm = { "after_gm", "after_command" },
}

---@param entry table
---@param subject? table What `run` is given after the state.
---@param list string
---@param listeners table<string, function[]>
---@return fun(state: table, run: function)
local function performer(entry, subject, list, listeners)
  local afterwards, moves = {}, list == "moves" and 1 or 0
  for _, hook in ipairs(HOOKS_AFTER[list]) do
    table.move(listeners[hook], 1, #listeners[hook], #afterwards + 1, afterwards)
  end
  local before, after = list == "moves" and in_turn(listeners.before_move), in_turn(afterwards)
  return function(state, run)
    live.command, state.moves = entry, state.moves + moves
    if before then
      before(state, entry)
      if state.ending then
        return
      end
    end
    run(state, subject)
    if after and not state.ending then
      after(state, entry)
    end
  end
end

---A command as the engine runs it: its conditions and hooks are joined once, not at every turn.
---@class Command
---@field id string
---@field entry table
---@field args table[]
---@field place Place
---@field number? integer Its place among the game's moves and commands.
---@field is_move boolean
---@field is_gm boolean
---@field needs_args boolean
---@field after_ending boolean
---@field conditions (fun(state: table): boolean, string?)[] All must hold for it to be open.
---@field when? fun(state: table): boolean Its one condition, for a bot in a hurry.
---@field run function Its own, or else the mechanic, which is given the entry too.
---@field perform fun(state: table, run: function) Calls `run`, with the hooks around it.

---@param rules Rules
---@param entry table
---@param list string "moves", "commands" or "gm".
---@param place Place
---@return Command
function commands.compile(rules, entry, list, place)
  local shared = not entry.run and rules.mechanic or {}
  local args, needs_args = { table.unpack(entry.args or shared.args or {}) }, false
  for _, arg in ipairs(args) do
    needs_args = needs_args or not arg.optional
  end
  local first, conditions = args[1], { shared.when }
  conditions[#conditions + 1] = entry.when
  if first and first.from and not first.optional and not first.kind then
    conditions[#conditions + 1] = function(state)
      local from = type(first.from) == "function" and { id = first.id, from = looking.call(first.from, state) or {} }
      return #choices.open(choices.source(from or first)) > 0, "There is no " .. choices.noun(first) .. " to choose."
    end
    looking.trust(conditions[#conditions])
  end
  return {
    id = entry.id,
    entry = entry,
    args = args,
    place = place,
    is_move = list == "moves",
    is_gm = list == "gm",
    needs_args = needs_args,
    after_ending = entry.after_ending or false,
    conditions = conditions,
    run = entry.run or shared.run,
    perform = performer(entry, shared.run and entry, list, rules.listeners),
  }
end

---@param command Command
---@param state table
---@return boolean
---@return string? why_not
function commands.is_open(command, state)
  if command.is_gm or (state.ending ~= nil) == command.after_ending then
    local conditions = command.conditions
    for at = 1, #conditions do
      local open, why = looking.call(conditions[at], state)
      if not open then
        return false, why
      end
    end
    return true
  elseif state.ending then
    return false, "The game is over. `help` shows what is left to do, and `undo` steps back."
  end
  return false, "The game is not over yet."
end

---@param command Command
---@param why? string
---@return string
function commands.why_closed(command, why)
  return why and text.display(why) or ("You cannot %s now."):format(command.id)
end

---@param command Command
---@param why? string
function commands.refuse_closed(command, why)
  host.refuse(commands.why_closed(command, why), "not_open")
end

---Works out each argument from what was given, and asks for those that are missing.
---@param command Command
---@param given any[] Overwritten with the values.
---@param read fun(arg: table, source: any[]?, given: any): any
---@return function run The command's, with these arguments.
function commands.with_arguments(command, given, read)
  local args = command.args
  for at = 1, #args do
    local arg, value = args[at], given[at]
    if value ~= nil then
      value = ask.gathered(arg, read(arg, arg.from and choices.source(arg, unpack(given, 1, at - 1)), value))
    elseif not arg.optional then
      live.argument = arg
      value = ask.gathered(arg, ask.ask(arg, unpack(given, 1, at - 1)))
      live.argument = nil
      if value == nil then
        host.refuse(("There is no %s to choose."):format(choices.noun(arg)), "not_open")
      end
    end
    given[at] = value
  end
  return function(state, entry)
    if entry then
      return command.run(state, entry, unpack(given, 1, #args))
    end
    return command.run(state, unpack(given, 1, #args))
  end
end

---@param command Command
---@return string
function commands.usage(command)
  local parts = { command.id }
  for at, arg in ipairs(command.args) do
    local name = arg.id:upper()
    parts[at + 1] = arg.optional and "[" .. name .. "]" or name
  end
  return table.concat(parts, " ")
end

---@param line string
---@return string word
---@return string rest
function commands.first_word(line)
  local word, after = line:match('^"([^"]*)"%s*()')
  if not word then
    word, after = line:match("^(%S*)%s*()")
  end
  return word, line:sub(after)
end

---One word for each argument. The last takes the rest of the line, where it can hold several words.
---@param command Command
---@param rest string
---@return string[]
function commands.split_arguments(command, rest)
  local words = {}
  for at, arg in ipairs(command.args) do
    if rest == "" then
      break
    elseif at == #command.args and (choices.takes_prose(arg) or arg.from) then
      words[at], rest = rest:match('^"([^"]*)"$') or rest, ""
    else
      words[at], rest = commands.first_word(rest)
    end
  end
  if rest ~= "" then
    host.refuse(
      ('"%s" is more than it takes. Type: %s'):format(host.excerpt(rest), commands.usage(command)),
      "bad_command"
    )
  end
  return words
end

---The command whose id was typed with spaces, as `face danger` is, or else the first that begins with the word.
---@param word string
---@param rest string
---@param known Command[]
---@return string?
local function typed_apart(word, rest, known)
  local line, begun = text.fold(word .. " " .. rest):gsub("[%s_-]+", " ") .. " ", nil
  for _, command in ipairs(known) do
    local spaced = command.id:gsub("[_-]+", " ") .. " "
    if line:sub(1, #spaced) == spaced then
      return command.id
    end
    begun = begun or spaced:match("^%S+") == text.fold(word) and command.id or nil
  end
  return begun
end

---@param word string
---@param known Command[]
---@param others? string[]
---@param rest? string What follows the word.
function commands.refuse_unknown(word, known, others, rest)
  local names = others or {}
  for _, command in ipairs(known) do
    names[#names + 1] = command.id
  end
  local hint = host.did_you_mean(typed_apart(word, rest or "", known) or word, names)
  local message = ('There is no command "%s".%s'):format(
    host.excerpt(word),
    hint ~= "" and hint or " `help` lists them."
  )
  host.refuse(message, "unknown_command")
end

---Reads `[ACTOR] COMMAND ...`, and makes any actor the one who is up.
---@param line string
---@return Command? command Nil for an actor's name alone.
---@return string rest
function commands.parse(line)
  if live.rules.commands[line] then
    return live.rules.commands[line], ""
  end
  local rules, word, rest = live.rules, commands.first_word(line)
  local actor = not rules.commands[text.fold(word)] and choices.actor_called((word:gsub("[:,]$", "")))
  if actor then
    live.state.actor = actor
    if rest == "" then
      return nil, rest
    end
    word, rest = commands.first_word(rest)
  end
  local command = rules.commands[text.fold(word)]
  if not command and actor and live.reserved_words[word:lower()] then
    host.refuse(("Put `%s` first, before any name."):format(word), "bad_command")
  elseif not command then
    local others = actor and {} or ordered.keys(live.reserved_words)
    for _, other in ipairs(not actor and rules.spec.actors and rules.spec.actors(live.state) or {}) do
      others[#others + 1] = other.name
    end
    commands.refuse_unknown(word, rules.command_list, others, rest)
  end
  return command, rest
end

---Runs a command with its arguments as a person typed them.
---@param command Command
---@param rest string
function commands.run_typed(command, rest)
  host.running(command.place)
  local open, why = commands.is_open(command, live.state)
  if not open then
    commands.refuse_closed(command, why)
  end
  local state, read = live.state, command.is_gm and choices.read or ask.read_typed
  local is_bare = rest == "" and not command.args[1]
  local run = is_bare and command.run or commands.with_arguments(command, commands.split_arguments(command, rest), read)
  command.perform(state, run)
  if command.is_move and state.gm and state.gm.bonus and not state.ending then
    local words = "No roll of that move takes a bonus, so the GM's {} waits for one that does."
    text.show("aside", words, ("%+d"):format(state.gm.bonus))
  end
end

---@param line string
function commands.run_line(line)
  local command, rest = commands.parse(line)
  if command then
    commands.run_typed(command, rest)
  else
    text.say("{name} is up.", live.state.actor)
  end
end

return commands
