-- Turning rows into prose.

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

---Tells the next of an approach's lines for a purpose. They come in turn, so that no chance is spent on wording.
---@param state table
---@param approach table
---@param purpose "distracts"|"takes"|"lures"|"leads"
function telling.tell_next(state, approach, purpose)
  local told, lines = state.tale.lines_told[purpose], approach[purpose]
  local count = told[approach.id] or state.night
  told[approach.id] = count + 1
  telling.tell(state, lines[count % math.max(1, #lines) + 1])
end

return telling
