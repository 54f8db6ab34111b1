-- Every question is put to the Drow who gave the command, so that at a shared table nobody else can answer it.

local questions = {}

---@param state table
---@return table
function questions.whoever_is_up(state)
  return state.actor
end

---@param id string
---@param text string
---@return fun(...: any): boolean confirm It takes the values for the text.
function questions.yes_or_no(id, text)
  local question = { id = id, text = text, who = questions.whoever_is_up }
  return function(...)
    return confirm(question, ...)
  end
end

return questions
