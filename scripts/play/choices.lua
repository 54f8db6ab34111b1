-- What a question or an argument may be answered with, and reading what was typed for it.

local host = require("host")
local live = require("play.live")
local looking = require("play.looking")
local text = require("play.text")

local contents = require("sandbox.frozen").contents

local choices = {}

local LONGEST_NAME = 40
local SHORT_FORMS = { y = "yes", n = "no" }
local NONE = {}
local ROLL = { id = "roll", text = "Leave it to chance" }

---@param option any
---@return string
function choices.id_of(option)
  local kind = type(option)
  if kind == "string" then
    return option
  elseif kind == "table" then
    return tostring(option.id or option.name or option.text or "?")
  end
  return text.display(option)
end

---What players call the thing that a question asks for.
---@param question table
---@return string
function choices.noun(question)
  return (question.id:gsub("_", " "))
end

---@param question table
---@return boolean
function choices.takes_prose(question)
  return question.kind == "text" or question.kind == "paragraphs"
end

---The list that `from` names, before any option's own condition is asked.
---@param question table
---@param ... any
---@return any[]?
function choices.source(question, ...)
  local from = question.from
  if type(from) == "function" then
    from = from(live.state, ...)
    if not from then
      return NONE
    elseif not contents[from] and type(from) ~= "table" then
      error(('The `from` of "%s" must return a list, not a %s.'):format(question.id, type(from)), 0)
    end
  elseif type(from) == "string" then
    from = live.rules:list(from).view
  end
  return from
end

---Content offers only the entries whose `when` allows them. A list from the state holds what was already
---rolled or chosen, so all of it is open.
---@param source? any[]
---@return any[]?
function choices.open(source)
  if not source then
    return nil
  end
  local options, held = {}, contents[source]
  for _, option in ipairs(held or source) do
    if not (held and type(option) == "table" and option.when) or looking.call(option.when, live.state) then
      options[#options + 1] = option
    end
  end
  return options
end

---The options as a person is offered them.
---@param question table
---@param source? any[]
---@return any[]
function choices.offered(question, source)
  local options = choices.open(source) or {}
  options[#options + 1] = question.roll and ROLL or nil
  return options
end

---@param option any
---@return string
function choices.label(option)
  if type(option) ~= "table" then
    return text.display(option)
  end
  local detail = option.help or (option.name and option.text)
  if detail and not option.name and not option.text then
    return detail
  end
  return text.display(option) .. (detail and ": " .. detail or "")
end

---@param source any[]
---@return any
local function by_chance(source)
  local list = live.rules.by_view[source]
  if list and list.random then
    return (list.view:roll())
  end
  local options = choices.open(source) or {}
  return options[host.below(#options)]
end

---@param options any[]
---@param word string
---@param taken table<integer, true>
---@param by_number boolean
---@return integer?
local function position_of(options, word, taken, by_number)
  local wanted, used = text.fold(word), nil
  for at, option in ipairs(options) do
    local id = text.fold(choices.id_of(option))
    if id == wanted or id == SHORT_FORMS[wanted] or text.fold(text.display(option)) == wanted then
      if not taken[at] then
        return at
      end
      used = at
    end
  end
  local number = by_number and word:find("^%d+$") and math.tointeger(tonumber(word))
  return used or (number and options[number] ~= nil and number or nil)
end

---The one option that has `word` among the words of its name.
---@param options any[]
---@param word string
---@return integer?
local function position_by_word(options, word)
  local found
  for at, option in ipairs(options) do
    local name = " " .. text.fold(text.display(option)):gsub("%p", " ") .. " "
    if name:find(" " .. text.fold(word) .. " ", 1, true) then
      if found and choices.id_of(option) ~= choices.id_of(options[found]) then
        return nil
      end
      found = found or at
    end
  end
  return found
end

---@param options any[]
---@param word string
---@return integer never
local function refuse_choice(options, word)
  local ids = {}
  for at, option in ipairs(options) do
    ids[at] = choices.id_of(option)
  end
  local hint = host.did_you_mean(word, ids)
  if #ids == 0 then
    hint = " There is nothing to choose."
  elseif hint == "" then
    hint = (" Choose from %s%s."):format(
      table.concat(ids, ", ", 1, math.min(#ids, 20)),
      #ids > 20 and " and more" or ""
    )
  end
  return host.refuse(('"%s" is not a choice.%s'):format(host.excerpt(word), hint), "bad_answer")
end

---@param question table
---@param source any[]
---@param typed string
---@return any ...
local function read_picks(question, source, typed)
  local options = choices.offered(question, source)
  local count, words = math.min(question.count or 1, #options), { typed }
  if count > 1 then
    words = {}
    for word in typed:gmatch("[^%s,]+") do
      words[#words + 1] = word ~= "and" and word or nil
    end
    if #words ~= count then
      host.refuse(("Pick %d, separated by spaces."):format(count), "bad_answer")
    end
  end
  local picks, taken = {}, {}
  for at, word in ipairs(words) do
    -- What a player holds goes by part of its name too. A rule's own choices are sentences, and do not.
    local position = position_of(options, word, taken, true)
      or not contents[source] and position_by_word(options, word)
      or refuse_choice(options, word)
    if taken[position] then
      host.refuse(("Pick %d different ones."):format(count), "bad_answer")
    end
    taken[position] = true
    picks[at] = options[position] == ROLL and by_chance(source) or options[position]
  end
  return table.unpack(picks)
end

---@param question table
---@return integer? least
---@return integer? most
function choices.range(question)
  local least, most = question.min, question.max
  return type(least) == "function" and least(live.state) or least, type(most) == "function" and most(live.state) or most
end

---@param question table
---@return string
function choices.describe_range(question)
  local least, most = choices.range(question)
  return least and most and (" from %s to %s"):format(least, most)
    or least and (" of at least %s"):format(least)
    or most and (" of at most %s"):format(most)
    or ""
end

---@param question table
---@param typed string
---@return integer
local function read_number(question, typed)
  local number, least, most = typed:find("^[+-]?%d+$") and math.tointeger(tonumber(typed)), choices.range(question)
  if not number or number < (least or number) or number > (most or number) then
    local message = 'The %s is a whole number%s, not "%s".'
    host.refuse(
      message:format(choices.noun(question), choices.describe_range(question), host.excerpt(typed)),
      "bad_answer"
    )
  end
  return number --[[@as integer]]
end

---@param name string
---@return table?
function choices.actor_called(name)
  local find_actors, fold = live.rules.spec.actors, text.fold
  local actors, wanted = find_actors and find_actors(live.state) or NONE, fold(name)
  for at = 1, #actors do
    if fold(actors[at].name) == wanted then
      return actors[at]
    end
  end
  return nil
end

---The last few names that passed `fault_in_itself`, since a playtest gives the same ones in every game.
---@type table<string, true>, integer
local good_names, good_count = {}, 0

---@param name string
---@return string?
local function fault_in_itself(name)
  if utf8.len(name) > LONGEST_NAME then
    return ("A name has at most %d letters."):format(LONGEST_NAME)
  elseif not live.rules.spec.actors then
    return nil
  elseif name:find('[%s/"]') or tonumber(name) then
    return "A name is one word, so that it can go before a command."
  elseif live.rules.commands[text.fold(name)] or live.reserved_words[name:lower()] then
    return ('"%s" is a command, so it cannot be a name too.'):format(name)
  end
  good_names, good_count = good_count < 100 and good_names or {}, good_count % 100 + 1
  good_names[name] = true
  return nil
end

---Why an actor cannot be called this.
---@param name string
---@return string?
function choices.name_fault(name)
  return not good_names[name] and fault_in_itself(name)
    or choices.actor_called(name) and ("%s is already playing."):format(name)
    or nil
end

---Turns what was typed into the answer, or refuses it.
---@param question table
---@param source? any[]
---@param typed string
---@return any ...
function choices.read(question, source, typed)
  local kind = question.kind
  if typed == "" then
    host.refuse("Type an answer" .. (question.optional and ", or /skip." or "."), "bad_answer")
  elseif source and not kind then
    return read_picks(question, source, typed)
  end
  local options = source and choices.offered(question, source)
  local position = options and position_of(options, typed, {}, kind ~= "number")
  local fault = not position and kind == "name" and choices.name_fault(typed)
  if fault then
    host.refuse(fault, "bad_answer")
  end
  return options and options[position] or kind == "number" and read_number(question, typed) or typed
end

return choices
