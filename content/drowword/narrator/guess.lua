-- Whether a Move has read a hint aright. A fair guess gets its due.

local next_line = require("narrator.telling").next_line
local phrases = require("narrator.tables.phrases")

local STEM = 5

---Words that say nothing of what a hint is about.
local IS_EMPTY = {}
for word in
  ([[the and but for not you your his her him she its has had have was are been one any all out off who can cannot that
  this they them their there then than with from into onto over under about would could will what when where which while
  only ever never every some since now very just does own too get got how thing anything like]]):gmatch("%a+")
do
  IS_EMPTY[word] = true
end

---@param words string
---@return table<string, true>
local function stems_of(words)
  local stems = {}
  for word in words:lower():gmatch("%a%a%a+") do
    if not IS_EMPTY[word] then
      stems[word:gsub("s$", ""):sub(1, STEM)] = true
    end
  end
  return stems
end

---@param what string
---@param hint string
---@param name string Naming the keeper is no guess.
---@return boolean
local function picks_up(what, hint, name)
  local hinted, named = stems_of(hint), stems_of(name)
  for stem in pairs(stems_of(what)) do
    if hinted[stem] and not named[stem] then
      return true
    end
  end
  return false
end

---A Move fits if it is the row's weakness or its fair guess. Any other fits noisily, if the player's own words for it
---pick up something in the hint.
---@param state table
---@param row table A keeper, a performer or a hazard.
---@param hint? string
---@param move table
---@param what? string
---@return string? line How it works, if it fits.
---@return integer noise
return function(state, row, hint, move, what)
  local id = move.id
  if row.weak_to == id then
    return row.beaten or next_line(state, phrases, "fits"), 0
  elseif row.fair_guess == id then
    return row.fairly_beaten or next_line(state, phrases, "fits"), 0
  elseif what and hint and picks_up(what, hint, row.name or "") then
    return next_line(state, phrases, "stretches"), 1
  end
  return nil, 0
end
