-- Turning rows into prose. Nothing here changes the game.

local telling = {}

---@param row table
---@return string
function telling.name_of(row)
  return row.name or row.text or "something"
end

---@param words string
---@return string
local function capitalised(words)
  return (words:gsub("^%l", string.upper))
end

---@param state table
---@param words string
---@param style? string
local function tell_aloud(state, words, style)
  local scene = state.tale and state.tale.scene
  local who = scene and telling.name_of(scene.who) or "somebody"
  local filled = words:gsub("([.!?]?%s*){who}", function(before)
    return before .. (before:find("^[.!?]") and capitalised(who) or who)
  end)
  show(style or "text", capitalised(filled))
end

---Says some words, if there are any, with `{who}` standing for whoever the scene is about.
---@param state table
---@param words? string
---@param style? string
function telling.tell(state, words, style)
  if words then
    aloud(tell_aloud, state, words, style)
  end
end

---Tells one of some lines, taking them in turn so that no chance is spent on wording.
---@param state table
---@param lines string[]
function telling.tell_one(state, lines)
  telling.tell(state, lines[state.moves % math.max(1, #lines) + 1])
end

return telling
