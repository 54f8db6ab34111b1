-- The Loot table. The published game prints none, so this one is sporran's own.
--
-- `wealth` counts while the item is carried, and so does `bonus`. `gives` happens when it is found. `use` happens on
-- the `use` command, `charges` times (once, by default), and only while `usable` says so. `cursed` cannot be dropped.

local orcstabber = require("orcstabber")

---@param state table
---@return boolean
local function is_hurt(state)
  return state.harm > 0
end

-- stylua: ignore
return orcstabber:table({
  id = "loot",
  die = "d66",
  help = "Written for sporran: the published game prints no Loot table.",
  fields = {
    wealth = "number?",
    gives = orcstabber.result_type,
    bonus = "integer|keys:moves?",
    use = orcstabber.result_type,
    usable = "function?",
    charges = "integer?",
    cursed = "boolean?",
    help = "string?",
  },
  { roll = 11, id = "medal", wealth = 1, text = "A tin medal, awarded for attendance" },
  { roll = 12, id = "treaty", wealth = 0, text = "A peace treaty, signed by one side" },
  { roll = 13, id = "drawing", wealth = 0, text = "A crayon drawing of a big orc and a little orc, holding hands" },
  { roll = 14, id = "bond", wealth = 0, text = "A war bond, payable on the Dark Lord's victory" },
  { roll = 15, id = "slippers", wealth = 0, text = "Felt slippers, worn out of regard for the people upstairs",
    bonus = { sneak = 1 }, help = "+1 to sneak" },
  { roll = 16, id = "bell", wealth = 0, text = "A handbell that signals the end of the shift",
    use = { text = "You ring it. The orcs stop mid-snarl and go to find their coats.", clear = true },
    usable = orcstabber.has_orc, help = "sends the orcs home, once" },

  { roll = 21, id = "spoon", wealth = 1, text = "A souvenir spoon from the surface, where its owner had never been" },
  { roll = 22, id = "tusk", wealth = 1, text = "A false tusk, for job interviews" },
  { roll = 23, id = "mug", wealth = 1, text = "A mug inscribed UNDERWORLD'S BEST DAD" },
  { roll = 24, id = "phrasebook", wealth = 1, text = "A phrasebook that falls open at 'Please, I only work here'" },
  { roll = 25, id = "dice", wealth = 1, text = "A pair of loaded dice, both in favour of the other player" },
  { roll = 26, id = "candle", wealth = 1, text = "A scented candle (Damp)" },

  { roll = 31, id = "rent", wealth = 2, text = "This month's rent, in an envelope addressed to the Queen" },
  { roll = 32, id = "finger", wealth = 2, text = "The finger of Saint Osric, his fourteenth" },
  { roll = 33, id = "spectacles", wealth = 2, text = "Reading spectacles, from a species officially unable to read" },
  { roll = 34, id = "jar", wealth = 2, text = "A jar of small coins, labelled SOMEWHERE SAFER" },
  { roll = 35, id = "novel", wealth = 2, text = "An elvish romance, volume 1 of 90, in which they are introduced" },
  { roll = 36, id = "idol", wealth = 2, text = "A hideous heathen idol, which may be a doorstop" },

  { roll = 41, id = "ring", wealth = 3, text = "A wedding ring. There will be another about somewhere" },
  { roll = 42, id = "watch", wealth = 3, text = "A gold watch, for forty years' festering" },
  { roll = 43, id = "brandy", wealth = 3, text = "Mushroom brandy, laid down for a special occasion" },
  { roll = 44, id = "teeth", wealth = 3, text = "The previous champion's gold teeth, bagged for return to the family" },
  { roll = 45, id = "oil", wealth = 3, text = "A case of sacred oil, in its original chip-shop packaging" },
  { roll = 46, id = "tapestry", wealth = 4, text = "A tapestry of the great war, in which your side looks dreadful" },

  { roll = 51, id = "silver", wealth = 4, text = "The good cutlery, never once used" },
  { roll = 52, id = "letters", wealth = 5, text = "Warm letters from a bishop, who will want to buy them back" },
  { roll = 53, id = "artifact", wealth = 5, text = "A people's whole cultural heritage, in a handy museum size" },
  { roll = 54, id = "pension", wealth = 8, text = "The Orcish Widows' Fund, which was about to get busy" },
  { roll = 55, id = "crown", wealth = 12, text = "The Dark Lord's crown. It is the Queen's size, and has her name in" },
  { roll = 56, id = "poultice", wealth = 1, text = "Orcish medicine, banned upstairs for working",
    use = { text = "It tastes of nothing, and involves no leeches at all.", heal = 1 },
    usable = is_hurt, help = "heals 1 Harm" },

  { roll = 61, id = "lunch", text = "A packed lunch, with a note that says 'Come home safe'", gives = { rations = 1 } },
  { roll = 62, id = "biscuit", text = "Army biscuit from the great war, as good as it ever was",
    gives = { rations = 2 } },
  { roll = 63, id = "helmet", text = "A hard hat. The orcs have safety regulations", gives = { armor = 1 } },
  { roll = 64, id = "bow", text = "A bow and two arrows, from a school archery club", gives = { arrows = 2 } },
  { roll = 65, id = "box", text = "A box marked DO NOT OPEN, TRAPPED, in your own language", gives = { harm = 1 } },
  { roll = 66, id = "review", text = "The orcs' file on you, which concludes 'no cause for concern'",
    gives = { forward = 1 } },
})
