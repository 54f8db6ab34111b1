-- A player's own words for a Move, as a sentence of the story.

---After one of these, the words read on from the Move's verb: "Ash tries to steal the spoon."
local READS_ON = {}
for word in
  ([[the a an his her him their them its it some that this those these every everyone everything all both one two
  into in behind under up down through from with by among away past out over]]):gmatch("%a+")
do
  READS_ON[word] = true
end

---@param state table
---@param move table
---@param what? string
return function(state, move, what)
  local drow = state.actor
  if not what then
    -- With one Drow and a narrator, the line would say nothing new.
    if state.drow[2] or not state.options.narrator then
      show(state.options.narrator and "aside" or "text", "{} tries {}.", drow, move)
    end
    return
  end
  local stop = what:find("[.!?]['\"]?$") and "" or "."
  local is_name = what:find("^%u%l+$") or what:find("^%u%l+'s ")
  if move.verb and (READS_ON[what:match("^%S+")] or is_name) then
    say("{} tries to {} {}{}", drow, move.verb, what, stop)
  else
    say("{} tries {}: {}{}", drow, move, what, stop)
  end
end
