-- Words only. Everything here runs inside `aloud`, so it changes nothing and rolls nothing.

local orcstabber = require("orcstabber")

local narration = {}

---@param id string
---@param lines string[]
---@return fun(state: table, offset: integer): string
local function turns_of_phrase(id, lines)
  local spec = { id = id }
  for at, text in ipairs(lines) do
    spec[at] = { id = ("%s_%d"):format(id, at), text = text }
  end
  local list = orcstabber:list(spec)
  -- Each champion starts somewhere else in the list, and steps through it.
  return function(state, offset)
    local start = state.name:byte(-1) + #(state.background.text or "") + #(state.motive.text or "")
    return list[(start + offset) % #list + 1].text
  end
end

local pastime = turns_of_phrase("pastimes", {
  "halfway through a sandwich",
  "existing, flagrantly",
  "sharpening something, in fairness",
  "writing to the council about the damp",
  "darning a sock",
  "who had been told it was next week",
  "holding one end of a wardrobe",
  "practising a scowl",
  "two days from retirement",
  "watering a fern",
  "reading a pamphlet about you",
  "who asks if you have an appointment",
  "just back from a funeral",
  "counting to ten, slowly",
  "wearing the last champion's hat",
  "on a break",
  "who has clearly been looking forward to this",
  "humming the only tune you like",
  "looking for the other boot",
})

local mischief = turns_of_phrase("mischief", {
  "who wants to know if that is a real sword",
  "drawing a horse from hearsay",
  "who is five and three quarters",
  "hiding, with both feet showing",
  "who has been told not to talk to champions",
})

local last_moment = turns_of_phrase("deaths", {
  "It dies looking less surprised than you had hoped.",
  "It dies. The Queen's light spreads by about a yard.",
  "It says something in Orcish, and dies. It sounded like an address.",
  "It dies, and the realm is that much safer, presumably.",
  "It sits down, sighs, and becomes a statistic.",
  "It dies exactly as in the training diagram.",
  "It dies. Somewhere a kettle goes on boiling.",
  "It dies, having first put down what it was holding.",
  "It dies. You say the prayer, or the half that you remember.",
  "It falls over. History will record that it started this.",
  "It dies in a way that will be much improved in the tapestry.",
})

local riposte = turns_of_phrase("misses", {
  "You miss. The orc shows you how it is done.",
  "The orc stabs you, which nobody mentioned it could do.",
  "You stab the wall. The orc is more selective.",
  "You are still announcing yourself when it hits you.",
  "The sacred oil has got onto the grip.",
  "You lunge, heroically, onto its knife.",
  "It has met champions before.",
})

---@param state table
function narration.chamber(state)
  local chamber = state.chamber
  if state.depth == 0 then
    show("heading", chamber)
  else
    show("heading", "Chamber {}{}", state.depth, chamber.name and ": " .. chamber.name or "")
  end
  if chamber.text then
    say(chamber.text)
  end
end

---@param state table
function narration.offer(state)
  if state.chamber.try and not state.tried and not state.ending then
    show("aside", "You could `try` to {}.", state.chamber.try)
  end
end

---@param state table
function narration.orcs(state)
  if not state.orcs[1] then
    say("No orcs.")
  end
  for at, orc in ipairs(state.orcs) do
    local doing = (orc.peaceful and mischief or pastime)(state, state.depth + state.kills + at)
    local danger = orc.peaceful and "not hostile" or sporran.format("deals {} Harm", orc.harm or 0)
    local lives = (orc.lives or 1) > 1 and sporran.format(", takes {} kills", orc.lives) or ""
    local lead = at == 1 and "Here is" or "And"
    -- An orc with a name and a text of its own needs no help.
    show("warning", "{} {}, {} ({}{}).", lead, orc, orc.name and orc.text or doing, danger, lives)
  end
end

---@param state table
---@param orc table
function narration.kill(state, orc)
  say(orc.peaceful and "It dies. Nobody made you do that." or last_moment(state, state.kills))
end

---@param state table
---@param blow orcstabber.Blow
function narration.miss(state, blow)
  say(blow.harm > 0 and riposte(state, state.moves) or "You miss. Nothing is hurt but the legend.")
end

---@param item table
---@param lead string
function narration.item(item, lead)
  local notes = {}
  if item.wealth or not item.gives then
    notes[1] = sporran.format("{} Wealth", item.wealth or 0)
  end
  if item.use then
    local charges = (item.charges or 1) > 1 and sporran.format(", {} charges", item.charges) or ""
    notes[#notes + 1] = sporran.format("`use{}`{}", item.id and " " .. item.id or "", charges)
  end
  notes[#notes + 1] = item.help
  notes[#notes + 1] = item.cursed and "cursed" or nil
  local detail = item.name and item.text and ": " .. item.text or ""
  say("{}{}{}{}", lead, item, detail, notes[1] and " (" .. table.concat(notes, "; ") .. ")" or "")
end

return narration
