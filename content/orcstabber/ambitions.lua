-- House rule: two things to want besides Wealth. They change the story, and no roll or number.

local orcstabber = require("orcstabber")
local register = require("register")

orcstabber:option({
  id = "ambitions",
  help = "House rule: each motive has an ambition, and a campaign has a peace treaty to carry out.",
  default = true,
})

-- By the id of a motive. `text` finishes "Get out alive, and ...".
local by_motive = orcstabber:list({
  id = "ambitions",
  fields = { is_met = "function", met = "string", unmet = "string" },
  {
    id = "college",
    text = "bring 40 Wealth, since the Crown pays for the degree but not the books",
    is_met = function(state)
      return state.wealth >= 40
    end,
    met = "You buy the books, and take a first in Orcish Studies. You are the only one in the faculty to have met any.",
    unmet = "You take your free place at the college, cannot afford the books, and leave with a scarf.",
  },
  {
    id = "elf",
    text = "bring her a piece of Loot worth 5 or more, with no more than 3 Harm to spoil your looks",
    is_met = function(state)
      for _, item in ipairs(state.loot) do
        if (item.wealth or 0) >= 5 then
          return state.harm <= 3
        end
      end
      return false
    end,
    met = "The elf likes her present, and agrees to a drink. She has a window in sixty years.",
    unmet = "You call on the elf. She has been reading about orcs, and now finds people like you embarrassing.",
  },
  {
    id = "forced",
    text = "reach chamber 6 with at most one orc stabbed, since they can make you go but not make you try",
    is_met = function(state)
      return state.depth >= 6 and state.kills <= 1
    end,
    met = "Yours is the worst return in the history of the office. You have it framed, and the orcs send a card.",
    unmet = "You tell everyone that you had no choice. It was true of the first few steps.",
  },
  {
    id = "father",
    text = "kill two elite orcs, one of whom is bound to have been the one",
    is_met = function(state)
      return state.elites_stabbed >= 2
    end,
    met = "You tell your mother that Father is avenged. She says that it was a cart, and she had to say something.",
    unmet = "Your father's killer is still down there, probably, and getting on a bit. You take up bowls.",
  },
  {
    id = "duty",
    text = "carry the Queen's light as far as chamber 15",
    is_met = function(state)
      return state.depth >= 15
    end,
    met = "The Queen receives you in person, for nine seconds, and asks if you have come far. You live on it for good.",
    unmet = "You write to the Queen, apologizing for not having gone further. She has the stamp steamed off.",
  },
  {
    id = "green",
    text = "stab 15 orcs, which should make a visible difference",
    is_met = function(state)
      return state.kills >= 15
    end,
    met = "There is measurably less green in the world. You come up the stairs at peace, into the first day of spring.",
    unmet = "There is still a great deal of green down there. You can feel it through the pavement.",
  },
})

-- Each stage is done by one champion, who reaches its `depth` and then gets out alive.
local stages = orcstabber:list({
  id = "treaty_stages",
  fields = { depth = "integer", briefing = "string", scene = "string", done = "string", lost = "string" },
  {
    id = "offer",
    depth = 10,
    text = "fetch the orcs' offer of peace",
    briefing = "The clerk mentions that there has been a letter waiting for the Queen in the tenth chamber for three "
      .. "hundred years. Champions tend to be rich or dead before then.",
    scene = "There is a hatch in the wall, and behind it a very old orc with an envelope. It is an offer of peace. "
      .. "She has you sign for it, and says that she will not get her hopes up.",
    done = "You hand in the orcs' offer of peace. The palace is appalled, but it has been signed for, and so it has to "
      .. "be answered. The answer takes a generation.",
    lost = "The offer of peace is taken from your pocket, sponged, and put back behind the hatch.",
  },
  {
    id = "terms",
    depth = 14,
    text = "get the Queen's terms signed",
    briefing = "The clerk gives you the Queen's terms, for the Orcish parliament in the fourteenth chamber. They have "
      .. "been drafted to be impossible: the orcs must apologize for the war, the damp and their faces.",
    scene = "The Orcish parliament meets here, in a side cave, on folding chairs. It hears the Queen's terms in "
      .. "silence, and accepts them all. The Speaker asks if that was really all that it was.",
    done = "You bring back the Queen's terms, accepted in full. Three ministers resign. The lawyers work for a "
      .. "generation, and find that a treaty is void without the consent of the Dark Lord.",
    lost = "The Queen's terms, accepted in full, are found on your body and ruled to have missed the post.",
  },
  {
    id = "witness",
    depth = 18,
    text = "get the Dark Lord's consent",
    briefing = "The clerk gives you the treaty, which lacks only the consent of the Dark Lord. His office is in the "
      .. "eighteenth chamber. The clerk has put a little cross where he should sign, and does not wink.",
    scene = "Behind a door marked DARK LORD is a small office, and a back stair that smells of the palace. Nobody is "
      .. "in. On the desk are a cardigan, a spare tiara and a rubber stamp of the Queen's signature. You use it.",
    done = "You hand in the treaty. The Queen looks at the Dark Lord's signature for some time, and at you, and "
      .. "declares that she has always wanted peace. The bells are rung. The orcs come up on a day return, look at "
      .. "the sky, and say that it is very nice but they could not live with it. It is over, and it was you who did "
      .. "it. The statue is of somebody else.",
    lost = "The treaty is found on you, complete. It is sent up the back stair, for the attention of the Queen.",
  },
})

local ambitions = {}

---@param state table
---@return table? ambition
function ambitions.of_motive(state)
  for _, ambition in ipairs(state.options.ambitions and by_motive or {}) do
    if ambition.id == state.motive.id then
      return ambition
    end
  end
  return nil
end

---The stage of the treaty that falls to this game's champion. There is none once peace is made.
---@param state table
---@return table? stage
---@return integer number
---@return integer attempts How many champions have failed at it.
function ambitions.stage(state)
  local number, attempts = 1, 0
  for _, champion in ipairs(register.earlier(state)) do
    attempts = attempts + 1
    if stages[number] and champion.depth >= stages[number].depth and register.got_out(champion) then
      number, attempts = number + 1, 0
    end
  end
  return state.options.ambitions and stages[number] or nil, number, attempts
end

---@param state table
---@return boolean
function ambitions.is_peace(state)
  return state.options.ambitions and select(2, ambitions.stage(state)) > #stages
end

---Says what there is to play for, and how it stands.
---@param state table
---@param style string
function ambitions.list(state, style)
  local ambition, stage, number = ambitions.of_motive(state), ambitions.stage(state)
  if ambition then
    local so_far = ambition.is_met(state) and " So far, so good." or ""
    show(style, "Your ambition: get out alive, and {}.{}", ambition, so_far)
  end
  if stage then
    local task = state.depth < stage.depth and "{3} in chamber {4}, and get out alive"
      or "you have only to get out alive"
    show(style, "The treaty, part {1} of {2}: " .. task .. ".", number, #stages, stage, stage.depth)
  end
end

return ambitions
