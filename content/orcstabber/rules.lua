-- What the `rules` command says.

local orcstabber = require("orcstabber")

---The number that an entry goes by, or else the word that `join` takes for it.
---@param entry table
---@return string?
local function label_of(entry)
  return entry.from and entry.from .. "+"
    or entry.depth and "chamber " .. entry.depth
    or (entry.name or entry.is_met) and entry.id
end

---A rule's words, and then a line for each entry of a list, so that what mods add shows too.
---@param ... string Words and the id of a list, in turn.
---@return fun()
local function with_lists(...)
  local parts = { ... }
  return function()
    for at = 1, #parts, 2 do
      say(parts[at])
      for _, entry in ipairs(orcstabber:get(parts[at + 1])) do
        local label = label_of(entry)
        say("- {}{}", label and label .. ": " or "", entry.text or entry.help or entry)
      end
    end
  end
end

orcstabber:rule({
  id = "champion",
  title = "The champion",
  text = with_lists(
    "You start with 1d6-1 Rations. Choose or roll a background:",
    "backgrounds",
    "Then a motive, which sets your Stab:",
    "motives"
  ),
})

orcstabber:rule({
  id = "chambers",
  title = "Entering a chamber",
  text = "`go` rolls d66 for the chamber, then hunger, then 2d6 for orcs: one on 7-9, two on 10+. Each is a child on "
    .. "a 1 (no Harm, and a Ration if killed), an elite on a 6 (2 Harm, 1 more Loot), and otherwise standard (1 Harm). "
    .. "A chamber with no orc holds Loot on a 5 or 6. You cannot eat, go on or leave with a hostile orc in the "
    .. "chamber. A child is not hostile.",
})

orcstabber:rule({
  id = "hunger",
  title = "Hunger",
  text = "In each new chamber, roll 2d6 plus the chambers that you have gone through without eating. On 10+ you are "
    .. "Hungry, at -1 to every action. Each further 10+ leaves you Starving and costs 1 Harm. `eat` spends a Ration "
    .. "to end hunger and reset the count.",
})

orcstabber:rule({
  id = "stab",
  title = "Stab an Orc",
  text = with_lists(
    "Roll 2d6 + Stab. On 6- the orc lives, and on 7+ it dies. Either way you take its Harm, unless a pick prevents "
      .. "it. A dead orc has 1 Loot on a 4 or 5, and 2 on a 6. On 10+, pick one:",
    "stab_success",
    "On 7-9, pick one:",
    "stab_mixed"
  ),
})

orcstabber:rule({
  id = "try",
  title = "Do Anything Else",
  text = "Roll 2d6. On 10+ it works. On 7-9 it works in part or at a cost. On 6- it goes wrong, and you lose a Ration "
    .. "or Loot, or take Harm. `try` alone attempts the one thing that each chamber offers, once. `try` with your own "
    .. "words attempts anything, and you say what comes of it. Only your first idea in a chamber can gain you "
    .. "anything on the sheet, and none can at the entrance.",
})

orcstabber:rule({
  id = "escape",
  title = "Sneaking and fleeing",
  text = "Both are Do Anything Else. `sneak` is open until the first stab in a chamber, and `flee` at any point. On 7+ "
    .. "you are clear of the orcs, but 7-9 costs a Ration, a Loot or 1 Harm. On 6- you take the first orc's Harm.",
})

orcstabber:rule({
  id = "leaving",
  title = "Harm, death and leaving",
  text = with_lists(
    "Each Harm crosses off the top line of this list, and the last one kills. If you `leave`, the top line that is "
      .. "left says how long you live:",
    "lifespans",
    "Your Wealth, which is your purse and your Loot together, says how well:",
    "livings"
  ),
})

orcstabber:rule({
  id = "armor",
  title = "Armor",
  house = true,
  text = "Each Armor absorbs 1 Harm from an orc, after your picks, and is spent. The option armor_rule makes it "
    .. "lasting, or turns it off.",
})

orcstabber:rule({
  id = "shoot",
  title = "The bow",
  house = true,
  text = "`shoot` spends an Arrow for a Stab that draws no Harm back. The option shooting turns it off.",
})

orcstabber:rule({
  id = "ambitions",
  title = "Ambitions and the treaty",
  house = true,
  text = with_lists(
    "Each motive has an ambition, which the epilogue judges. Get out alive, and:",
    "ambitions",
    "The war can be ended, in parts. One champion does one part, by going deep enough and getting out alive, and "
      .. "`again` sends the next. The option ambitions turns all this off.",
    "treaty_stages"
  ),
})

orcstabber:rule({
  id = "legacy",
  title = "What the last champion left",
  house = true,
  text = "After `again`, you find the last champion within five chambers. One who got out has left you their Rations, "
    .. "Armor and Arrows. One who died, you can `rob` of their 3 best pieces of Loot, or `bury`, after which 2 orcs "
    .. "are not hostile. The children have grown up, too. For each that was spared, up to 3, an orc is not hostile. "
    .. "For each that was killed, up to 3, an orc deals 1 more Harm and has 1 more Loot. The option legacy turns "
    .. "all this off.",
})

orcstabber:rule({
  id = "tables",
  title = "The chambers and the Loot",
  house = true,
  text = "The published game calls for two d66 tables and prints neither, so all 36 chambers and 36 pieces of Loot "
    .. "are ours. Some Loot acts at once, some helps while carried, and some waits for `use`. Even the worthless "
    .. "pieces can pay a cost. A mod can change or replace either table.",
})
