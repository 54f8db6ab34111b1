-- The Power of Words: a failure can be saved by spelling a word from its tiles.

local drowword = require("drowword")
local questions = require("questions")
local riddles = require("narrator.riddles")

drowword:option({ id = "word_seconds", help = "Seconds to find a word. 0 stops the clock.", default = 60, min = 0 })
drowword:option({ id = "six_tiles", help = "The variant rule: discard six tiles in place of a word.", default = false })

local dictionaries = drowword:list({
  id = "dictionary",
  fields = { words = "any" },
  { id = "main", words = sporran.lexicon() },
})

-- `from` counts the word's tiles. A shorter word than the first is refused.
local word_bands = drowword:bands({
  id = "word_bands",
  gm = false,
  fields = { becomes = "id:bands" },
  { id = "short", from = 4, becomes = "mixed_discard" },
  { id = "long", from = 5, becomes = "mixed_hold" },
})

local SIX_TILES = { { id = "6", text = "Discard six of the tiles in place of a word" } }

---@param text string
---@return table
local function word_question(text)
  return {
    id = "word",
    text = text,
    kind = "text",
    optional = true,
    who = questions.whoever_is_up,
    from = function(state)
      return state.options.six_tiles and SIX_TILES or nil
    end,
    seconds = function(state)
      return state.options.word_seconds
    end,
  }
end

local WORD =
  word_question("Spell a word from {}. Four letters make it a mixed success, and five or more earn Hold too.")
local RIDDLE = word_question("Spell any word from {}. The one that they want earns 1 more Hold.")

local accepts = questions.yes_or_no("accept_word", '"{}" is not in our dictionary. Does the table accept it?')
local finds_apt = questions.yes_or_no("apt", 'Does "{}" suit the story? That earns 1 more Hold.')

---The table's verdict on a word can follow it, as in "stone yes", to save being asked.
local VERDICTS = { yes = true, y = true, no = false, n = false }

---@return sporran.Lexicon
function drowword.dictionary()
  return dictionaries[1].words
end

---@return integer
function drowword.shortest_word()
  local shortest = word_bands[1].from
  for at = 2, #word_bands do
    shortest = math.min(shortest, word_bands[at].from)
  end
  return shortest
end

---@param state table
---@param draw sporran.Draw
---@param move table
---@param why string
local function show_what_was_missed(state, draw, move, why)
  local words, answer = drowword.dictionary(), riddles.are_set(state) and riddles.find(state, draw, move)
  local missed = answer or words:longest(draw, { rarest = 35 }) or words:longest(draw)
  local lead = why == "timeout" and "Too late. " or ""
  local line = missed and "{}You could have spelled {}." or "{}Those tiles held no word."
  show("aside", line, lead, (missed or ""):upper())
end

---@param typed string
---@return string word
---@return boolean? is_apt
local function split_verdict(typed)
  local word, after = typed:match("^(%S+)%s+(%a+)$")
  local is_apt = word and VERDICTS[after:lower()]
  return is_apt == nil and typed or word, is_apt
end

---The tiles that spell a word, and the band that it earns.
---@param word string
---@param draw sporran.Draw
---@return string[] tiles
---@return table band
local function spell(word, draw)
  local tiles, why_not = drowword.dictionary():spell(word, draw)
  if not tiles then
    refuse("{}", why_not)
  end
  ---@cast tiles string[]
  local word_band = word_bands:find(#tiles)
  if #tiles < word_band.from then
    refuse("That is too short. A word needs at least {} letters.", word_band.from)
  end
  return tiles, drowword:get("bands", word_band.becomes)
end

---Discards a word and some other tiles at random, all at once and without asking a real table which.
---@param draw sporran.Draw
---@param tiles string[]
---@param others integer
local function discard_unasked(draw, tiles, others)
  local rest = draw:ids()
  for _, tile in ipairs(tiles) do
    for at = 1, #rest do
      if rest[at] == tile then
        table.remove(rest, at)
        break
      end
    end
  end
  for _ = 1, math.min(others, #rest) do
    tiles[#tiles + 1] = table.remove(rest, math.random(#rest))
  end
  draw:discard(tiles)
end

---@param state table
---@param draw sporran.Draw
---@param failure table
---@param move table
---@return table band
---@return integer? hold
---@return integer? discard How many more tiles must go.
return function(state, draw, failure, move)
  local has_riddle = state.tale and riddles.are_set(state)
  if has_riddle then
    aloud(riddles.pose, state, draw, move)
  end
  while true do
    local typed, why = ask(has_riddle and RIDDLE or WORD, draw, move)
    if not typed then
      aloud(show_what_was_missed, state, draw, move, why)
      return failure, failure.hold, failure.discard
    elseif typed == SIX_TILES[1] then
      local band = drowword:get("bands", "mixed_discard")
      draw:discard(6)
      return band, band.hold, band.discard
    elseif typed == "6" and not state.options.six_tiles then
      refuse("The six-tile variant is off. Spell a word, or /skip.")
    end

    local word, is_apt = split_verdict(typed)
    local tiles, band = spell(word, draw)
    if drowword.dictionary():contains(word) or accepts(word) then
      local discard = band.discard
      if has_riddle then
        is_apt = riddles.judge(state, draw, move, word, tiles)
      end
      if is_apt == nil then
        is_apt = finds_apt(word)
        draw:discard(tiles)
      else
        discard_unasked(draw, tiles, discard or 0)
        discard = nil
      end
      if not has_riddle then
        say("{} speaks the word {}.", state.actor, word:upper())
      end
      return band, is_apt and (band.hold or 0) + 1 or band.hold, discard
    end
  end
end
