-- A lone player cannot fairly judge whether their own word suits the story, so the tiles set a riddle instead.
-- Finding it takes no chance and changes nothing, and so it is looked for only when it is needed.

local drowword = require("drowword")
local sets = require("narrator.tables.riddles")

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
---@param move table
---@return string? answer
---@return string? clue
function riddles.find(state, draw, move)
  local words, record = drowword.dictionary():words(draw), state.chronicle
  local answer, clue, best_score = nil, nil, -1
  for step = 1, #words do
    local word = words[(record.first_line + state.moves + step) % #words + 1]:lower()
    for _, set in ipairs(sets) do
      local score = set.clues[word]
        and (record.solved[word] and 0 or 4) + (#word >= HOLDING_LENGTH and 2 or 0) + (set.id == move.id and 1 or 0)
      if score and score > best_score then
        answer, clue, best_score = word, set.clues[word], score
      end
    end
  end
  return answer, clue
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
  local answer, clue = riddles.find(state, draw, move)
  if answer then
    say("The tiles whisper a riddle, in {} letters: {}.", utf8.len(answer), clue)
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
  local answer = riddles.find(state, draw, move)
  if not answer then
    say("{} speaks the word {}.", state.actor, word:upper())
    return #tiles >= length_to_match(draw)
  elseif word:lower() ~= answer then
    say("{} speaks the word {}. It serves, though the answer was {}.", state.actor, word:upper(), answer:upper())
    return false
  end
  state.chronicle.solved[answer] = true
  say("{} answers {}, and the tiles purr.", state.actor, word:upper())
  return true
end

return riddles
