-- The GM's hand: the commands that every game has under `gm`, beside those that the game adds.

local actors = require("play.actors")
local choices = require("play.choices")
local commands = require("play.commands")
local host = require("host")
local live = require("play.live")
local look = require("tools.look")
local options = require("play.options")
local ordered = require("sandbox.ordered")
local rulings = require("play.rulings")
local text = require("play.text")

local contents = require("sandbox.frozen").contents

local gm = {}

---The commands under `gm` that the host carries out.
gm.of_the_host = {
  { id = "reroll", help = "Run the last command again, with fresh chance." },
  { id = "pause", help = "Stop a question's clock, or start it again." },
}

---@param message string
---@param ... any
local function refuse(message, ...)
  host.refuse(text.format(message, ...), "bad_command")
end

---@param holder table
---@param word string
---@return any key
local function key_for(holder, word)
  local wanted = text.fold(word)
  for key, value in ordered.pairs(holder) do
    local is_named = math.type(key) == "integer"
      and type(value) == "table"
      and text.fold(choices.id_of(value)) == wanted
    if text.fold(tostring(key)) == wanted or is_named then
      return key
    end
  end
  return holder[word] ~= nil and word or nil
end

---@param old any
---@param typed string
---@return any
local function like(old, typed)
  local path = live.rules.paths[old]
  if path then
    local list = live.rules.lists[path:match("^[^/]+")]
    return choices.read({ id = list.id }, list.view, typed)
  elseif type(old) == "table" or type(old) == "userdata" then
    refuse("That holds several values. Name one of them, with dots between the parts.")
  end
  return options.read({ id = "That value" }, old, typed)
end

---@param holder any
---@param words string[]
---@param typed string
---@return boolean is_set
local function set_within(holder, words, typed)
  for at, word in ipairs(words) do
    if host.is_ledger(holder) and at == #words - 1 then
      local actor = choices.actor_called(word)
      holder:set(actor and actor.name or word, words[#words], like(0, typed), "the GM")
      return true
    end
    local key = type(holder) == "table" and not contents[holder] and key_for(holder, word)
    if not key then
      return false
    elseif at == #words and key == "name" and choices.actor_called(choices.id_of(holder.name)) == holder then
      actors.rename(holder, typed)
      return true
    elseif at == #words then
      holder[key] = like(holder[key], typed)
      return true
    end
    holder = holder[key]
  end
  return false
end

---@param state table
---@param path string
---@param typed string
local function set(state, path, typed)
  local words, value = {}, tonumber(typed) or options.SWITCH[typed:lower()]
  for word in path:gmatch("[^.]+") do
    words[#words + 1] = word
  end
  local option, is_set = live.rules.lists.options.by_key[path:match("^options%.(.*)") or path], false
  if option then
    state.options[option.id], is_set = options.read(option, state.options[option.id], typed), true
  end
  for _, listener in ipairs(live.rules.listeners.set) do
    is_set = is_set or listener(state, value == nil and typed or value, path) == true
  end
  if not (is_set or set_within(state, words, typed) or set_within(state.actor, words, typed)) then
    local hint = host.did_you_mean(path, ordered.keys(state))
    refuse('There is no value called "{}".{} `lua state` shows them all.', host.excerpt(path), hint)
  end
  text.say("The GM sets {} to {}.", path, typed)
end

---@return string[]
local function all_bands()
  local ids, seen = {}, {}
  for _, id in ipairs(look.add_ids(look.bands(true), {})) do
    ids[#ids + 1], seen[id] = not seen[id] and id or nil, true
  end
  return ids
end

---@param method string
---@param report string
---@return fun(state: table, typed: string)
local function move_pieces(method, report)
  return function(_, typed)
    local bag, ids = host.find_pieces(look.bags(), typed)
    for _, id in ipairs(ids) do
      local ok, why = require("sandbox.library").pcall(bag[method], bag, id)
      if not ok then
        refuse("{}", (why:gsub("^.-:%d+: ", "")))
      end
    end
    text.say(report, table.concat(ids, " "))
  end
end

---The character whom the command in hand names, if any.
---@type table?
local named

---@param state table
---@param amount integer
---@param why? string
local function rule_bonus(state, amount, why)
  local ruling = rulings.open(state, named)
  why = why or "the GM"
  local reasons = ruling.why or why
  local is_listed = (" and " .. reasons .. " and "):find(" and " .. why .. " and ", 1, true)
  ruling.why = is_listed and reasons or reasons .. " and " .. why
  ruling.bonus = (ruling.bonus or 0) + amount
  text.say(
    "{} next move has {} for {}.",
    named and named.name .. "'s" or "The",
    ("%+d"):format(ruling.bonus),
    ruling.why
  )
end

---@param state table
---@param id string
local function rule_band(state, id)
  local name = id
  for _, band in ipairs(look.bands(true)) do
    name = band.id == id and band.name or name
  end
  rulings.open(state, named).band = id
  text.say("{} next move will be: {}.", named and named.name .. "'s" or "The", name)
end

local PIECES = { id = "pieces", kind = "text", text = "Which pieces?" }

local BUILT_IN = {
  {
    id = "set",
    help = "Set any value or option. Dots reach inside a table, a list or a ledger.",
    args = { { id = "path", text = "Which value?" }, { id = "value", kind = "text", text = "To what?" } },
    run = set,
  },
  {
    id = "bonus",
    help = "Add a one-off modifier to the next move's roll or target. Above 0 helps.",
    args = {
      { id = "amount", kind = "number", text = "How much?", min = -1000, max = 1000 },
      { id = "why", kind = "text", optional = true },
    },
    run = rule_bonus,
  },
  {
    id = "force",
    help = "Decide the band of the next move.",
    args = { { id = "band", from = all_bands } },
    run = rule_band,
  },
  {
    id = "remove",
    help = "Discard pieces from the bag.",
    args = { PIECES },
    run = move_pieces("discard", "The GM takes {} out of the bag."),
  },
  {
    id = "return",
    help = "Return discarded pieces to the bag.",
    args = { PIECES },
    run = move_pieces("restore", "The GM returns {} to the bag."),
  },
}

---@return table<string, Command>
---@return Command[]
function gm.commands()
  local by_id, in_order, has_bag = {}, {}, #look.bags() > 0
  for _, entry in ipairs(BUILT_IN) do
    if not live.rules.gm_commands[entry.id] and (has_bag or entry.args[1] ~= PIECES) then
      in_order[#in_order + 1] = commands.compile(live.rules, entry, "gm", live.rules.place)
    end
  end
  table.move(live.rules.gm_list, 1, #live.rules.gm_list, #in_order + 1, in_order)
  for _, command in ipairs(in_order) do
    by_id[command.id] = command
  end
  return by_id, in_order
end

---@return table[]
function gm.offers()
  local offers = {}
  for at, command in ipairs(select(2, gm.commands())) do
    offers[at] = look.offer(command)
  end
  return offers
end

function gm.help()
  local rows = {}
  for at, command in ipairs(select(2, gm.commands())) do
    rows[at] = { "gm " .. commands.usage(command), command.entry.help or "" }
  end
  for _, command in ipairs(gm.of_the_host) do
    rows[#rows + 1] = { "gm " .. command.id, command.help }
  end
  text.show("heading", "The GM's commands. Each is logged, and what it changes can be undone.")
  host.columns(rows)
  if live.rules.spec.actors then
    text.show("aside", "To aim one at a character, put the name first: `gm NAME bonus 2`.")
  end
end

---After these commands, a name may also come second, with at least this many words to follow.
local WORDS_AFTER_A_NAME = { [set] = 2, [rule_bonus] = 1, [rule_band] = 1 }

---Reads `[NAME] COMMAND ...` or `COMMAND NAME ...`.
---@param line string
---@return Command
---@return string rest
---@return table? actor
local function parse(line)
  local by_id, in_order = gm.commands()
  local word, rest = commands.first_word(line)
  local actor = not by_id[text.fold(word)] and rest ~= "" and choices.actor_called(word) or nil
  if actor then
    word, rest = commands.first_word(rest)
  end
  local command = by_id[text.fold(word)] or commands.refuse_unknown(word, in_order, look.add_ids(gm.of_the_host, {}))
  local name, after = commands.first_word(rest)
  local _, words = after:gsub("%S+", "")
  local second = not actor and words >= (WORDS_AFTER_A_NAME[command.run] or math.huge) and choices.actor_called(name)
  return command, second and after or rest, second or actor
end

---A character who is named is up for as long as the command runs.
---@param line string
function gm.run(line)
  local state, up = live.state, live.state.actor
  local command, rest
  command, rest, named = parse(line)
  state.actor = named or up
  commands.run_typed(command, rest)
  if named and state.actor == named then
    state.actor = up
  end
end

return gm
