-- Making the champion: a background, a motive and 1d6-1 Rations.

local orcstabber = require("orcstabber")
local prologue = require("story.prologue")

-- stylua: ignore
orcstabber:table({
  id = "backgrounds",
  die = "d6",
  fields = { gives = orcstabber.result_type, bonus = "integer|keys:moves?" },
  { roll = 1, id = "farmer", name = "Farmer", text = "2 more Rations", gives = { rations = 2 } },
  { roll = 2, id = "ratcatcher", name = "Ratcatcher", text = "1 more Ration (do not ask)", gives = { rations = 1 } },
  { roll = 3, id = "hunter", name = "Hunter", text = "a bow and 3 Arrows", gives = { arrows = 3 } },
  { roll = 4, id = "thief", name = "Thief", text = "+1 when sneaking", bonus = { sneak = 1 } },
  { roll = 5, id = "guard", name = "Guard", text = "1 Armor", gives = { armor = 1 } },
  { roll = 6, id = "noble", name = "Noble", text = "20 Wealth, earned by being born", gives = { wealth = 20 } },
})

-- stylua: ignore
orcstabber:table({
  id = "motives",
  die = "d6",
  fields = { stab = "integer?", epitaph = "string?" },
  { roll = 1, id = "college", name = "Tuition", text = "the Crown pays for your degree (+0 Stab)", stab = 0,
    epitaph = "The college has offered the place to someone else." },
  { roll = 2, id = "elf", name = "An elf", text = "she finds orcs embarrassing, and you find her lovely (+1 Stab)",
    stab = 1, epitaph = "The elf, when told, asked which one that was." },
  { roll = 3, id = "forced", name = "No choice", text = "you were volunteered (+1 Stab)", stab = 1,
    epitaph = "Said all along that this would happen." },
  { roll = 4, id = "father", name = "Revenge", text = "orcs killed your father (+2 Stab)", stab = 2,
    epitaph = "It runs in the family." },
  { roll = 5, id = "duty", name = "Duty", text = "the Queen wills it (+2 Stab)", stab = 2,
    epitaph = "The Queen has been informed, in a summary." },
  { roll = 6, id = "green", name = "Green", text = "you simply cannot abide the colour (+3 Stab)", stab = 3,
    epitaph = "The moss has already started on the stone." },
})

-- `wealth` is the purse and the value of the Loot carried, together.
orcstabber:state({ stab = 0, rations = 0, armor = 0, arrows = 0, wealth = 0 })

local on_join = orcstabber:hook("join", "(state): the champion is made, and stands at the entrance")

---@param state table
---@return boolean
---@return string why_not
function orcstabber.has_champion(state)
  return state.name ~= nil, "There is no champion yet. `join` makes one."
end

orcstabber:command({
  id = "join",
  help = "Make your champion. Answer `roll` to leave a background or a motive to the dice.",
  args = {
    { id = "name", kind = "name", text = "What name shall we put on the waiver?" },
    { id = "background", from = "backgrounds", roll = true, text = "What was {} until this morning?" },
    { id = "motive", from = "motives", roll = true, text = "And why is {} doing this?" },
  },
  when = function(state)
    return not state.name, "The Queen sends one champion at a time."
  end,
  run = function(state, name, background, motive)
    state.name, state.background, state.motive, state.stab = name, background, motive, motive.stab or 0
    aloud(prologue.champion, state)
    state.rations = state.rations + roll("1d6-1", "Rations")
    orcstabber.apply(state, background.gives)
    aloud(prologue.entrance, state)
    on_join(state)
  end,
})
