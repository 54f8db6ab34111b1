-- A Move: draw to the target, count the tiles, then take Hold or discard.

local drowword = require("drowword")
local power_of_words = require("power_of_words")

local TARGET, LOWEST_TARGET = 10, 1

-- `from` counts tiles. `result` says which of a Move's three results is told.
local bands = drowword:bands({
  id = "bands",
  fields = { result = "string", hold = "integer?", discard = "integer?" },
  { id = "success", name = "Success", from = 1, result = "success", hold = 2 },
  { id = "mixed_hold", name = "Mixed success", from = 3, result = "mixed", hold = 1 },
  { id = "mixed_discard", name = "Mixed success", from = 5, result = "mixed", discard = 1 },
  { id = "failure", name = "Failure", from = 7, result = "failure", discard = 2 },
})

local on_band = drowword:hook("band", "(state, band, draw, move): return another band to change the result")
local on_result = drowword:hook("result", "(state, band, move): a Move's tiles are back in the bag")

---Hold is kept in the ledger, under the Drow's name.
---@param state table
---@param drow table
---@param amount integer
function drowword.give_hold(state, drow, amount)
  state.holds:grant(drow.name, "hold", amount, "Hold")
  show("aside", "{} gains {} Hold, off the target of their next draw.", drow, amount)
end

local give_hold = drowword.give_hold

---@param state table
---@param drow? table Whoever is up, if left out.
---@return integer
function drowword.hold_of(state, drow)
  drow = drow or state.actor
  return drow and state.holds:get(drow.name, "hold") or 0
end

---@param state table
---@param move table
---@param what? string
local function make_move(state, move, what)
  local drow = state.actor
  say(what and "{} tries {}: {}" or "{} tries {}.", drow, move, what)
  local talent = drow.type.talent[move.id]
  if talent then
    bonus(talent, drow.type.name)
  end
  state.holds:spend_as_bonus(drow.name, "hold")

  local draw = state.bag:draw_to(move_target(TARGET, LOWEST_TARGET))
  local count = #draw
  local band, is_apt = on_band(state, bands:find(count), draw, move), false
  if band.result == "failure" then
    outcome(band, "{} {tile/tiles}: a failure, unless a word can save it.", count)
    band, is_apt = power_of_words(state, draw, band)
    outcome(band)
  else
    outcome(band, "{} {tile/tiles}: {name}.", count, band)
  end

  local hold, discard = (band.hold or 0) + (is_apt and 1 or 0), band.discard
  if hold > 0 then
    give_hold(state, drow, hold)
  end
  if discard then
    draw:discard(discard)
  end
  draw:put_back()
  carry_out(move[band.result], state, drow, band)
  on_result(state, band, move)
end

drowword:mechanic({
  fields = { success = "string|function?", mixed = "string|function?", failure = "string|function?" },
  args = { { id = "what", kind = "text", optional = true } },
  when = drowword.has_drow,
  run = make_move,
})

drowword:move({
  id = "charm",
  name = "Charm",
  help = "Bend a human to your will, briefly.",
  success = "Their eyes go soft. For a little while they are yours.",
  mixed = "The glamour takes, but not cleanly.",
  failure = "The glamour slides off, and they have had a good look at you.",
})

drowword:move({
  id = "deceive",
  name = "Deceive",
  help = "Plant a falsehood in a human's head, briefly.",
  success = "They swallow it whole.",
  mixed = "They believe it, for now and at a price.",
  failure = "They see straight through it.",
})

drowword:move({
  id = "steal",
  name = "Steal",
  help = "Help yourself to something that is not yours.",
  success = "Your fingers are quick and sure.",
  mixed = "Your fingers find it, but not quietly.",
  failure = "A fumble, and a crash.",
})

drowword:move({
  id = "vanish",
  name = "Vanish",
  help = "Slip out of sight for a breath or two.",
  success = "There is only moonlight where you stood.",
  mixed = "You fade, all but a little.",
  failure = "You stay horribly visible.",
})

drowword:move({
  id = "mischief",
  name = "Mischief",
  help = "Anything else that could go wrong.",
  success = "It all goes to plan.",
  mixed = "It works, with a snag.",
  failure = "It goes badly wrong.",
})
