-- Orcstabber: one champion, two dice and a long way down. Each file below holds one part of the rules.

sporran.game({
  id = "orcstabber",
  name = "Orcstabber",
  help = "A solo dungeon crawl. The Divine Queen has picked you to go under the city and stab orcs. Every wound "
    .. "shortens your life, and what you carry out is the only pension you will get. The trick is to leave in time.",
  credit = "Orcstabber is its author's game, published on their blog. This is an unofficial adaptation in our own "
    .. "words. The chambers, the Loot and the house rules are sporran's additions.",
  opening = "join",
  goal = "prince",
})

local skip_check_of = require("effects")
require("harm")
require("champion")
require("actions")
require("orcs")
require("loot")
require("spending")
require("hunger")
require("chasms")
require("stab")
require("try")
require("escape")
require("leaving")
require("generations")
require("remains")
require("sheet")
require("gm")
require("rules")
require("playtest")

skip_check_of("backgrounds", "gives")
skip_check_of("chambers", "enter")
skip_check_of("loot", "gives")
