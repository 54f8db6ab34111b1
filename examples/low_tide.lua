-- A whole game on a dice pool. Each of the crew is a die: send it into the wreck, or keep it on the rope.

local game = sporran.game({
  id = "low_tide",
  name = "Low Tide",
  help = "A ship lies broken on the skerry, and the rent is due: 20 silver, or 40 to buy the island. "
    .. "Each hand you send in rolls a die. High finds silver, and low is swept off. "
    .. "Each hand left on the rope hauls one back on a 4 or more. The sea rises after every second search.",
})

local RENT, ISLAND, FUNERAL = 20, 40, 4

game:state({ silver = 0, sea = 0, crew = { "Inga", "Magnus", "Old Tam", "Sigrid", "Wee Erlend", "The minister" } })

game:list({
  id = "places",
  { id = "deck", name = "Deck", help = "2 silver on a 4 or more", needs = 4, silver = 2, depth = 0 },
  { id = "hold", name = "Hold", help = "4 silver on a 5 or 6; the sea is 1 higher", needs = 5, silver = 4, depth = 1 },
  { id = "cabin", name = "Cabin", help = "12 silver on a 6; the sea is 2 higher", needs = 6, silver = 12, depth = 2 },
})

local finds = game:table({ id = "finds", repeats = false })
game:add("finds", "a keg of brandy", "[[2d6]] left boots", "the captain's teeth", "a furious parrot", "a dry Bible")
game:add("finds", "a bolt of silk", "[[3d6]] teaspoons", "half a harpsichord", "a wig, with crab", "the ship's bell")

game:ending({ id = "laird", text = "You buy the island, and put up the rent." })
game:ending({ id = "paid", text = "The rent is paid. The factor does not ask why it is wet." })
game:ending({ id = "evicted", text = "It is not enough. By spring there are sheep in your kitchen." })
game:ending({ id = "drowned", text = "The boat comes home by itself." })

game:move({
  id = "search",
  help = "Send some of the crew in. The rest hold the rope.",
  args = {
    { id = "place", text = "Where?", from = "places" },
    { id = "hands", text = "How many go in?", kind = "number", min = 1, max = 6 },
  },
  run = function(state, place, hands)
    hands = math.min(hands, #state.crew)
    local found, swept = 0, 0
    for _, face in ipairs(move_pool(hands .. "d6", "In the wreck").faces) do
      if face <= state.sea + place.depth then
        swept = swept + 1
      elseif face >= place.needs then
        found = found + 1
      end
    end
    outcome(swept > 0 and "swept" or found > 0 and "haul" or "nothing", "{} {find/finds}, {} swept off.", found, swept)
    for _ = 1, found do
      state.silver = state.silver + place.silver
      say("Up comes {}: {} silver.", finds:roll(), place.silver)
    end
    if swept > 0 and hands < #state.crew then
      swept = swept - roll((#state.crew - hands) .. "d6cs>=4", "On the rope")
    end
    for _ = 1, swept do
      state.silver = state.silver - FUNERAL
      say("{} is gone. The funeral will be {} silver.", table.remove(state.crew, math.random(#state.crew)), FUNERAL)
    end
    if #state.crew == 0 then
      finish("drowned")
    elseif state.moves % 2 == 0 then
      state.sea = state.sea + 1
      show("warning", "The sea rises. On deck, a {} or less is swept off.", state.sea)
    end
  end,
})

game:command({
  id = "home",
  help = "Row home, and count the silver.",
  weight = 0.2,
  run = function(state)
    finish(state.silver >= ISLAND and "laird" or state.silver >= RENT and "paid" or "evicted")
  end,
})

game:on("start", function()
  say("The tide is out. {} silver pays the rent, and {} buys the island. `rules` says how.", RENT, ISLAND)
end)

game:on("prompt", function(state)
  say("{} silver, {} crew, sea {}", state.silver, #state.crew, state.sea)
end)

game:metric({
  id = "silver",
  help = "Silver brought home.",
  value = function(state)
    return state.ending == "drowned" and 0 or state.silver
  end,
})
