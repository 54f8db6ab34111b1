-- A lone player cannot fairly judge whether their own word suits the story, so the tiles set a riddle instead.
-- Finding it takes no chance and changes nothing, and so it is looked for only when it is needed.

local drowword = require("drowword")
local clues = require("narrator.tables.riddles")

local COMMON = { rarest = 35 }
local HOLDING_LENGTH = 5

drowword:option({
  id = "riddles",
  help = "House rule, with the narrator: who is set a riddle, in place of judging whether a word suits the story.",
  default = "alone",
  choices = { "alone", "always", "off" },
})

local riddles = {}

---@param state table
---@return boolean
function riddles.are_set(state)
  local options = state.options
  -- A night that was saved before there were riddles has no tribute, and may be waiting on the table's judgement.
  local is_narrated = options.narrator and state.tale ~= nil and state.tale.tribute ~= nil
  return is_narrated and (options.riddles == "always" or options.riddles == "alone" and #state.drow == 1)
end

---The best riddle that the tiles can answer: an unsolved one, long enough to earn Hold, that suits the Move.
---@param state table
---@param draw sporran.Draw
---@param move? table
---@return table?
function riddles.find(state, draw, move)
  local is_held, best, best_score, count = {}, nil, -1, #clues
  for _, word in ipairs(drowword.dictionary():words(draw)) do
    is_held[word:lower()] = true
  end
  for step = 1, count do
    local riddle = clues[(state.chronicle.first_line + state.moves + step) % count + 1]
    if is_held[riddle.id] then
      local score = (state.chronicle.solved[riddle.id] and 0 or 4)
        + (#riddle.id >= HOLDING_LENGTH and 2 or 0)
        + (move and riddle.suits == move.id and 1 or 0)
      if score > best_score then
        best, best_score = riddle, score
      end
    end
  end
  return best
end

---With no riddle to set, the goal is a word as long as the longest common one.
---@param draw sporran.Draw
---@return integer tiles
local function length_to_match(draw)
  local words = drowword.dictionary()
  local longest = words:longest(draw, COMMON)
  return math.max(drowword.shortest_word(), longest and #(words:spell(longest, draw) or {}) or 0)
end

---@param state table
---@param draw sporran.Draw
---@param move table
function riddles.pose(state, draw, move)
  local riddle = riddles.find(state, draw, move)
  if riddle then
    say("The tiles whisper a riddle, in {} letters: {}.", #riddle.id, riddle.text)
  else
    show("aside", "The tiles have no riddle this time, and want any word of {} letters.", length_to_match(draw))
  end
end

---Says how a word has fared, and returns whether it earns the Hold.
---@param state table
---@param draw sporran.Draw
---@param move table
---@param word string
---@param tiles string[]
---@return boolean
function riddles.judge(state, draw, move, word, tiles)
  local riddle = riddles.find(state, draw, move)
  if not riddle then
    say("{} speaks the word {}.", state.actor, word:upper())
    return #tiles >= length_to_match(draw)
  elseif word:lower() ~= riddle.id then
    say("{} speaks the word {}. It serves, though the answer was {}.", state.actor, word:upper(), riddle.id:upper())
    return false
  end
  state.chronicle.solved[riddle.id] = true
  say("{} answers {}, and the tiles purr.", state.actor, word:upper())
  return true
end

return riddles
