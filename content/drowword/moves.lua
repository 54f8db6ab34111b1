-- A Move: draw to the target, count the tiles, then take Hold or discard.

local drowword = require("drowword")
local power_of_words = require("power_of_words")
local say_attempt = require("attempt")

local TARGET, LOWEST_TARGET = 10, 1

-- `from` counts tiles. `result` says which of a Move's three results is told.
local bands = drowword:bands({
  id = "bands",
  fields = { result = "string", hold = "integer?", discard = "integer?" },
  { id = "success", name = "Success", from = 1, result = "success", hold = 2 },
  { id = "mixed_hold", name = "Mixed success", from = 3, result = "mixed", hold = 1 },
  { id = "mixed_discard", name = "Mixed success (narrow)", from = 5, result = "mixed", discard = 1 },
  { id = "failure", name = "Failure", from = 7, result = "failure", discard = 2 },
})

local on_draw = drowword:hook("draw", "(state, draw, move, target): change the tiles before they are counted")
local on_band = drowword:hook("band", "(state, band, draw, move): return another band to change the result")
local on_result = drowword:hook("result", "(state, band, move, what): a Move's tiles are back in the bag")

---Hold is kept in the ledger, under the Drow's name.
---@param state table
---@param drow table
---@param amount integer
function drowword.give_hold(state, drow, amount)
  state.holds:grant(drow.name, "hold", amount, "Hold")
  show("aside", "{} gains {} Hold, off the target of their next draw.", drow, amount)
end

---@param state table
---@param drow? table Whoever is up, if left out.
---@return integer
function drowword.hold_of(state, drow)
  drow = drow or state.actor
  return drow and state.holds:get(drow.name, "hold") or 0
end

---The results that the Moves below come with. The narrator has better to tell, but says any that a mod has written.
---@type table<string, true>
local IS_PLAIN = {}

---@param state table
---@param move table
---@param what? string
local function make_move(state, move, what)
  local drow, holds = state.actor, state.holds
  aloud(say_attempt, state, move, what)
  drow.last_move = state.moves
  local talent = drow.type.talent[move.id]
  if talent then
    bonus(talent, drow.type.name)
  end
  holds:spend_as_bonus(drow.name, "hold")

  local target = move_target(TARGET, LOWEST_TARGET)
  local draw = state.bag:draw_to(target)
  on_draw(state, draw, move, target)
  local count = #draw
  local band = on_band(state, bands:find(count), draw, move)
  local hold, discard = band.hold, band.discard
  if band.result == "failure" then
    outcome(band, "{} {tile/tiles}: a failure, unless a word can save it.", count)
    band, hold, discard = power_of_words(state, draw, band, move)
    final_outcome(band, hold and "{}. {} gains {} Hold." or "{}.", band, drow, hold)
  else
    final_outcome(
      band,
      hold and "{} {tile/tiles}: {}. {} gains {} Hold." or "{} {tile/tiles}: {}.",
      count,
      band,
      drow,
      hold
    )
  end

  if hold then
    holds:grant(drow.name, "hold", hold, "Hold")
  end
  if discard then
    draw:discard(discard)
  end
  draw:put_back()
  local result = move[band.result]
  if not (state.options.narrator and IS_PLAIN[result]) then
    carry_out(result, state, drow, band)
  end
  on_result(state, band, move, what)
end

drowword:mechanic({
  fields = { success = "string|function?", mixed = "string|function?", failure = "string|function?", verb = "string?" },
  args = { { id = "what", kind = "text", text = "What do you do?", optional = true } },
  when = drowword.has_drow,
  run = make_move,
})

drowword:move({
  id = "charm",
  name = "Charm",
  verb = "charm",
  help = "Bend a human to your will, briefly.",
  success = "Their eyes go soft. For a little while they are yours.",
  mixed = "The glamour takes, but not cleanly.",
  failure = "The glamour slides off, and they have had a good look at you.",
})

drowword:move({
  id = "deceive",
  name = "Deceive",
  verb = "deceive",
  help = "Plant a falsehood in a human's head, briefly.",
  success = "They swallow it whole.",
  mixed = "They believe it, for now and at a price.",
  failure = "They see straight through it.",
})

drowword:move({
  id = "steal",
  name = "Steal",
  verb = "steal",
  help = "Help yourself to something that is not yours.",
  success = "Your fingers are quick and sure.",
  mixed = "Your fingers find it, but not quietly.",
  failure = "A fumble, and a crash.",
})

drowword:move({
  id = "vanish",
  name = "Vanish",
  verb = "vanish",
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

for _, move in ipairs(drowword:get("moves")) do
  IS_PLAIN[move.success], IS_PLAIN[move.mixed], IS_PLAIN[move.failure] = true, true, true
end
