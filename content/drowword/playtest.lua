-- The bots that `sporran simulate` plays with, and what it measures.

local drowword = require("drowword")
local alarm = require("narrator.alarm")
local chronicle = require("narrator.chronicle")
local heist = require("narrator.heist")
local offer = require("narrator.offer")
local riddles = require("narrator.riddles")

local moves = drowword:get("moves")

drowword:option({
  id = "vocabulary",
  help = "For bots that spell: the rarest words they know, from 10 (the commonest) to 80 (all).",
  default = 35,
  min = 10,
  max = 80,
})
drowword:option({
  id = "word_chance",
  help = "For bots that spell: how often in 100 they find a word that they know.",
  default = 100,
  min = 0,
  max = 100,
})
drowword:option({ id = "favourite", help = "For the `stubborn` bot: the one Move that it makes.", default = "steal" })

---A mod's Move may be closed to a Drow, who then makes one that is not.
---@param state table
---@param drow table
---@param move table
---@return table
local function if_open(state, drow, move)
  state.actor = drow
  if move.when(state) then
    return move
  end
  local open = {}
  for _, other in ipairs(moves) do
    open[#open + 1] = (not other.when or other.when(state)) and other or nil
  end
  return pick(open)
end

---The Drow who have joined take turns at any Move. An empty table gets the ready-made ones.
---@param state table
---@return any ...
local function in_rotation(state)
  local all = state.drow
  local count = #all
  if count == 0 then
    return "muster"
  end
  local drow, move = all[state.moves % count + 1], pick(moves)
  return drow, move.when and if_open(state, drow, move) or move
end

drowword:bot({
  id = "plain",
  help = "Any Move at random, and never a word.",
  play = in_rotation,
  answers = { word = false },
})

local dictionary, shortest_word = drowword.dictionary, drowword.shortest_word

---@param state table
---@param _ table
---@param draw sporran.Draw
---@param move table
---@return string|false
local function best_word(state, _, draw, move)
  local options = state.options
  if options.word_chance < 100 and math.random(100) > options.word_chance then
    return false
  end
  local answer = state.tale and riddles.are_set(state) and riddles.find(state, draw, move)
  return answer or dictionary():longest(draw, { rarest = options.vocabulary, shortest = shortest_word() }) or false
end

drowword:bot({
  id = "speller",
  help = "Any Move at random, and the answer to a riddle or else the longest word that it knows.",
  play = in_rotation,
  answers = { word = best_word, apt = "no" },
})

---A failure without a word loses this many tiles, so one more Move with no more to spare risks the sun.
local SAFE_TILES = 2

---Spells a word unless its tiles would bring the dawn.
---@param state table
---@param question table
---@param draw sporran.Draw
---@param move table
---@return string|false
local function safe_word(state, question, draw, move)
  local word = best_word(state, question, draw, move)
  return word and #word + 1 < drowword.tiles_to_dawn(state) and word
end

---Makes a bot that takes turns as `plain` does, and goes home before dawn or a late hue and cry.
---@param choose fun(state: table, drow: table): string?, table?
---@return function
local function home_in_time(choose)
  return function(state)
    local drow, move = in_rotation(state)
    if drow == "muster" then
      return drow
    end
    local tale = state.tale
    if drowword.tiles_to_dawn(state) <= SAFE_TILES or (tale and tale.omens >= 2 and tale.alarm >= alarm.LIMIT - 2) then
      return "home"
    end
    state.actor = drow
    local chosen, argument = choose(state, drow)
    return drow, chosen or move, argument
  end
end

---@param id? string
---@return string? id Nil if a mod has removed that Move.
local function if_known(id)
  for _, move in ipairs(moves) do
    if move.id == id then
      return id
    end
  end
  return nil
end

---@param drow table
---@return string?
local function talented_move(drow)
  for _, move in ipairs(moves) do
    if drow.type.talent[move.id] then
      return move.id
    end
  end
  return nil
end

---@param tale table
---@return boolean
local function needs_to_hide(tale)
  local can_calm = tale.alarm > alarm.floor(tale) and not tale.scene.is_calmed and tale.scene.kind ~= "road"
  return can_calm and tale.alarm + 2 * #tale.tails >= alarm.LIMIT - 3
end

---What a Move's own trouble may add to the alarm.
local ROOM_FOR_TROUBLE = 3

---@param state table
---@return boolean
local function can_afford_dare(state)
  local tale = state.tale
  return tale.alarm + #tale.tails + heist.dare_alarm(state) + ROOM_FOR_TROUBLE < alarm.LIMIT
end

---Reads the scene as a practised player would.
---@param state table
---@param drow table
---@return string? command
---@return table? argument
local function best_for_scene(state, drow)
  local tale = state.options.narrator and state.chronicle and state.tale
  if not tale then
    return talented_move(drow)
  end
  local scene = tale.scene
  local gift, shore = offer.find_gift(scene, drow), chronicle.shores(state)[1]
  if gift and offer.gain(state, gift) > 0 then
    return "offer"
  elseif shore and scene.kind == "heist" and not (scene.is_errand or tale.crossing) and tale.alarm >= 3 then
    return "sail", shore
  elseif needs_to_hide(tale) then
    return if_known("vanish")
  elseif scene.is_off_guard then
    return if_known(scene.prize.piece and "mischief" or "steal")
  end
  return scene.dare and can_afford_dare(state) and if_known(scene.dare) or if_known((scene.hazard or scene.who).weak_to)
end

local CAREFUL_ANSWERS = { word = safe_word, apt = "no" }

drowword:bot({
  id = "canny",
  help = "Plays on weaknesses, dares or vanishes to suit the alarm, spells, and is home before dawn.",
  play = home_in_time(best_for_scene),
  answers = CAREFUL_ANSWERS,
})

drowword:bot({
  id = "stubborn",
  help = "Makes only the Move that the option `favourite` names, spells, and is home before dawn.",
  play = home_in_time(function(state)
    return state.options.favourite
  end),
  answers = CAREFUL_ANSWERS,
})

drowword:metric({
  id = "haul",
  help = "The beauty that a Drow laid before the Queen.",
  each_actor = true,
  value = function(_, drow)
    return drow.shown
  end,
})

drowword:metric({
  id = "performers",
  help = "The performers that a Drow led home.",
  each_actor = true,
  value = function(_, drow)
    return #drow.performers
  end,
})

drowword:metric({
  id = "honoured",
  help = "1 for a Drow whom the Queen honoured.",
  each_actor = true,
  value = function(_, drow)
    return drow.is_favourite and 1 or 0
  end,
})

drowword:metric({
  id = "hunts",
  help = "How often the alarm ended in a hue and cry.",
  value = function(state)
    return state.tale and state.tale.hunts or 0
  end,
})

drowword:split({
  id = "type",
  each_actor = true,
  value = function(_, drow)
    return drow.type.id
  end,
})
