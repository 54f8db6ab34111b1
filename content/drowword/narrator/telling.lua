-- Turning rows into prose.

local telling = {}

-- A Move and its scene should fit a terminal of 80 by 24. The tiles and the prompt leave this many rows.
local COLUMNS, ROWS_FOR_STORY = 76, 15

---@param row table
---@return string
function telling.name_of(row)
  return row.name or row.text or "something"
end

---@param words string
---@return string
function telling.capitalised(words)
  return (words:gsub("^%l", string.upper))
end

---Fills `{who}` and any other named gaps, with a capital wherever one begins a sentence.
---@param words string
---@param gaps table<string, string>
---@return string
function telling.fill(words, gaps)
  return telling.capitalised((words:gsub("([.!?]?%s*){(%a+)}", function(before, name)
    local gap = gaps[name]
    return gap and before .. (before:find("^[.!?]") and telling.capitalised(gap) or gap)
  end)))
end

---A paragraph, of those sentences that are not nil or false.
---@param state table
---@param ... string|false|nil
---@return string
function telling.prose(state, ...)
  local scene, sentences = state.tale and state.tale.scene, {}
  local gaps = { who = scene and telling.name_of(scene.who) or "somebody" }
  for at = 1, select("#", ...) do
    local words = select(at, ...)
    sentences[#sentences + 1] = words and telling.fill(words, gaps) or nil
  end
  return table.concat(sentences, " ")
end

---@param state table
---@param words string
local function say_prose(state, words)
  say(telling.prose(state, words))
end

---@param length integer
---@return integer rows About how many a paragraph of that length takes.
function telling.rows_for(length)
  return length // COLUMNS + 1
end

---Notes that something has been said, so that the scene after it can be told more briefly.
---@param tale table
---@param length? integer Left out for one short line.
function telling.use_room(tale, length)
  tale.rows = (tale.rows or 0) + (length or 0) // COLUMNS + 1
end

---@param state table
---@return integer rows
function telling.room_left(state)
  -- A group's prompt takes two rows.
  return ROWS_FOR_STORY - (state.tale.rows or 0) - (state.drow[2] and 1 or 0)
end

---Tells some story, with `{who}` standing for whoever the scene is about.
---@param state table
---@param words? string
function telling.tell(state, words)
  if words then
    local tale = state.tale
    if tale then
      tale.rows = (tale.rows or 0) + #words // COLUMNS + 1
    end
    aloud(say_prose, state, words)
  end
end

---The line that a count comes to, going round and round a list from a start that differs between campaigns.
---@param state table
---@param lines string[]
---@param count integer
---@return string?
function telling.line_at(state, lines, count)
  local length = #lines
  return length > 0 and lines[(state.chronicle.first_line + count) % length + 1] or nil
end

local line_at = telling.line_at

---The next of the lines that an entry has for a purpose. They come in turn, so none returns before it must.
---@param state table
---@param entry table It has an `id`.
---@param purpose string
---@return string?
function telling.next_line(state, entry, purpose)
  local lines, all_told = entry[purpose], state.chronicle.lines_told
  if not lines then
    return nil
  end
  local told = all_told[purpose] or {}
  local count = (told[entry.id] or 0) + 1
  all_told[purpose], told[entry.id] = told, count
  return line_at(state, lines, count)
end

return telling
