-- A new dungeon: the chambers come from this table in place of the shipped one. `--set dungeon=chasms` goes back.

local orcstabber = require("orcstabber")

orcstabber:option({ id = "dungeon", help = "Where to stab.", default = "sewers", choices = { "sewers", "chasms" } })

local sewers = orcstabber:table({
  id = "sewers",
  die = "d4",
  repeats = false,
  fields = orcstabber.chamber_fields,
  {
    roll = 1,
    name = "The Grating",
    text = "Everything that the city has ever dropped is caught here.",
    try = "reach through the bars",
    success = { text = "Coins, and only coins.", wealth = "1d4" },
    mixed = { text = "A coin, and something that wanted it more.", wealth = 1, harm = 1 },
    failure = { text = "Your lunch joins the collection.", lose_ration = 1 },
  },
  {
    roll = 2,
    name = "The Fatberg",
    text = "It fills the tunnel, and has started to receive post.",
    try = "dig into it",
    success = { text = "It has kept things beautifully.", loot = 2 },
    mixed = { text = "It gives, and it takes.", lose_ration = 1, loot = 1 },
    failure = { text = "Somebody lives there.", orcs = 1 },
  },
  {
    roll = 3,
    name = "Under the Palace Kitchens",
    text = "A chute drips gravy of the very highest quality.",
    try = "wait under the chute",
    success = { text = "Most of a swan.", rations = 2 },
    mixed = { text = "Soup, at speed.", meal = true, harm = 1 },
    failure = { text = "The cook has finished with a knife.", harm = 1 },
  },
  {
    roll = 4,
    name = "The Sluice",
    text = "A great wheel holds back the whole of Tuesday.",
    try = "turn the wheel",
    success = { text = "The flood takes everyone but you.", clear = true, forward = 1 },
    mixed = { text = "The flood takes everyone, and your pockets.", clear = true, lose_loot = 1 },
    failure = { text = "You were on the wrong side of it.", harm = 2 },
  },
})

orcstabber:on("chambers", function(state)
  if state.options.dungeon == "sewers" then
    return sewers
  end
end)
