-- What the `rules` command tells. Lists are read as they stand, so a mod's changes show.

local drowword = require("drowword")

---@param list string
---@return table[]
local function lowest_first(list)
  local sorted = {}
  for at, band in ipairs(drowword:get(list)) do
    sorted[at] = band
  end
  table.sort(sorted, function(one, other)
    return one.from < other.from
  end)
  return sorted
end

---@param band table
---@param above? table
---@return string
local function span(band, above)
  if not above then
    return sporran.format("{} or more", band.from)
  end
  return sporran.format(above.from - 1 > band.from and "{}-{}" or "{}", band.from, above.from - 1)
end

---@param band table
---@return string
local function effects(band)
  local hold = band.hold and sporran.format(", Hold {}", band.hold) or ""
  return sporran.format("{}{}{}", band, hold, band.discard and sporran.format(", discard {}", band.discard) or "")
end

drowword:rule({
  id = "moves",
  title = "Moves",
  text = function()
    say("When a thing could go either way, type a Move, and what you do if you like: `steal the spoon`.")
    say("Put a name first to act as that Drow. Anyone may go next, and the prompt suggests who has waited longest.")
    for _, move in ipairs(drowword:get("moves")) do
      say("`{}`: {}", move.id, move.help or "A Move like any other.")
    end
  end,
})

drowword:rule({
  id = "tiles",
  title = "Drawing tiles",
  text = function()
    say("A Move draws tiles until their points reach its target, 10 to begin with. The fewer it takes, the better.")
    local bands = lowest_first("bands")
    for at, band in ipairs(bands) do
      say("{} tiles: {}.", span(band, bands[at + 1]), effects(band))
    end
    say("A mixed success comes at a cost. A blank scores nothing, and still counts as a tile.")
    say("Discards are picked at random from the draw and are gone for the night. The rest go back in the bag.")
  end,
})

drowword:rule({
  id = "hold",
  title = "Hold",
  text = "Hold comes off the target of your own next draw, and is all spent on it. A target never falls below 1.",
})

drowword:rule({
  id = "types",
  title = "Types of Drow",
  text = function()
    say("A talent comes off the target every time, on top of any Hold.")
    for _, type in ipairs(drowword:get("types")) do
      local talents = {}
      for id, points in pairs(type.talent) do
        talents[#talents + 1] = sporran.format("{} on `{}`", points, id)
      end
      say("{}: {}.", type, talents)
    end
  end,
})

drowword:rule({
  id = "words",
  title = "The Power of Words",
  text = function(state)
    local seconds = state.options.word_seconds
    local clock = seconds > 0 and sporran.format("You have {} {second/seconds}.", seconds) or "The clock is off."
    say("On a failure, spell a word from the tiles you drew, or /skip. A blank is any letter. {}", clock)
    local bands = lowest_first("word_bands")
    for at, band in ipairs(bands) do
      say("{} letters: {}.", span(band, bands[at + 1]), effects(drowword:get("bands", band.becomes)))
    end
    say("The word's tiles are discarded too, so every word brings dawn nearer.")
    say("A word that suits the story earns 1 more Hold. You judge that, and any word that our dictionary lacks.")
    say("To save being asked, put the verdict after the word: `stone yes`. The game then picks any further discard.")
    local variant = "The variant `six_tiles` is {}: answer 6 to discard six tiles for the lesser mixed success."
    say(variant, state.options.six_tiles and "on" or "off")
  end,
})

drowword:rule({
  id = "treasure",
  title = "Sacks and performers",
  text = function(state)
    say("Your sack holds any object, though a huge one takes a Mischief Move. A living thing dies in it.")
    say("So a performer must be beguiled, and led home on foot before dawn.")
    if not state.options.narrator then
      say("You tell the story. Record it with `take a spoon 2` (beauty 1 to 5), `beguile the fiddler` and `lead`.")
    end
  end,
})

drowword:rule({
  id = "daybreak",
  title = "Daybreak",
  text = function()
    say("The sun rises after a Move if the six best tiles left make under 10 points.")
    say("It also rises once the bag stops shrinking: under 5 tiles are left, or the four cheapest make 9 or more.")
    say("Drow who are still out turn to stone. They keep their sacks, but the Queen sees nothing of them that night.")
  end,
})

drowword:rule({
  id = "dawn_at",
  title = "A shorter night",
  house = true,
  text = function(state)
    say("As written, a night runs to about 170 Moves, so dawn also comes when `dawn_at` tiles are left.")
    say("It is {} now, and 0 switches this rule off.", state.options.dawn_at)
  end,
})

drowword:rule({
  id = "queen",
  title = "The Queen",
  text = "`home` ends the night for everyone, and the Queen judges: a performer beats any haul, and then beauty "
    .. "decides. Sacks are emptied into hoards. `nightfall` begins another night, with a full bag and no Hold.",
})
