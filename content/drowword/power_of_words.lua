-- The Power of Words: a failure can be saved by spelling a word from its tiles.

local drowword = require("drowword")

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

local WORD = {
  id = "word",
  text = "Spell a word from {}. Four letters make it a mixed success, and five or more earn Hold too.",
  kind = "text",
  optional = true,
  from = function(state)
    return state.options.six_tiles and SIX_TILES or nil
  end,
  seconds = function(state)
    return state.options.word_seconds
  end,
}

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

---@param draw sporran.Draw
---@param why string
local function show_what_was_missed(draw, why)
  local words = drowword.dictionary()
  local missed = words:longest(draw, { rarest = 35 }) or words:longest(draw)
  local lead = why == "timeout" and "Too late. " or ""
  show(
    "aside",
    missed and "{}You could have spelled {}." or "{}Those tiles held no word.",
    lead,
    (missed or ""):upper()
  )
end

---@param state table
---@param draw sporran.Draw
---@param failure table
---@return table band
---@return boolean is_apt
return function(state, draw, failure)
  while true do
    local word, why = ask(WORD, draw)
    if not word then
      aloud(show_what_was_missed, draw, why)
      return failure, false
    elseif word == SIX_TILES[1] then
      draw:discard(6)
      return drowword:get("bands", "mixed_discard"), false
    elseif word == "6" and not state.options.six_tiles then
      refuse("The six-tile variant is off. Spell a word, or /skip.")
    end

    local words = drowword.dictionary()
    local tiles, why_not = words:spell(word, draw)
    if not tiles then
      refuse("{}", why_not)
    end
    ---@cast tiles string[]
    local word_band = word_bands:find(#tiles)
    if #tiles < word_band.from then
      refuse("That is too short. A word needs at least {} letters.", word_band.from)
    end
    if
      words:contains(word) or confirm("accept_word", '"{}" is not in our dictionary. Does the table accept it?', word)
    then
      local is_apt = confirm("apt", 'Does "{}" suit the story? That earns 1 more Hold.', word)
      draw:discard(tiles)
      return drowword:get("bands", word_band.becomes), is_apt
    end
  end
end
