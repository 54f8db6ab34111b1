-- A whole game on a deck of cards. The deck is a bag, and a hand is a draw that is kept in the state.

local game = sporran.game({
  id = "fiddle",
  name = "The Devil's Fiddle",
  help = "Outplay the Devil at a wedding: win 22 cheers before the deck runs out. He plays a card, and you answer. "
    .. "A higher one wins 1 cheer, or 2 in the same tune. The same number wins 3. A lower one breaks a string.",
})

local GOAL, HAND = 22, 4
local cards = game:list({ id = "cards", fields = { tune = "string", value = "integer" } })
for _, tune in ipairs({ "air", "jig", "reel" }) do
  for value = 1, 9 do
    game:add("cards", { id = tune .. value, tune = tune, value = value })
  end
end

game:state({ cheers = 0, strings = 4 })
game:ending({ id = "won", text = "The floor gives way under the dancers. The Devil leaves by the chimney." })
game:ending({ id = "dawn", text = "The cock crows on a draw. He will be at the christening." })
game:ending({ id = "lost", text = "The last string goes. You are second fiddle, for ever." })

---@param deck sporran.Bag
---@return table
local function top_of(deck)
  return game:get("cards", deck:draw():ids()[1])
end

---@param state table
local function devil_plays(state)
  state.tune = top_of(state.deck)
  say("The Devil plays {}.", state.tune)
end

---@param state table
---@param card table
---@param times integer
local function judge(state, card, times)
  local tune, cheers = state.tune, 0
  if card.value == tune.value then
    cheers = 3 * times
    outcome("echo", "You throw his own notes back at him: {} cheers!", cheers)
  elseif card.value > tune.value then
    cheers = (card.tune == tune.tune and 2 or 1) * times
    outcome("better", "Your {tune} lifts the roof: {2} {cheer/cheers}.", card, cheers)
  else
    state.strings = state.strings - 1
    outcome("worse", "Twang. {} {string/strings} left.", state.strings)
  end
  state.cheers = state.cheers + cheers
  if state.cheers >= GOAL or state.strings == 0 or #state.deck < 2 then
    return finish(state.cheers >= GOAL and "won" or state.strings == 0 and "lost" or "dawn")
  end
  devil_plays(state)
end

game:on("start", function(state)
  say("The Devil tunes up. Win {} cheers, and keep your soul. `rules` says how.", GOAL)
  state.deck = sporran.bag(cards)
  state.hand = state.deck:draw(HAND)
  devil_plays(state)
end)

---@param state table
---@return string[]
local function in_hand(state)
  return state.hand:ids()
end

game:move({
  id = "play",
  help = "Answer with a card from your hand, and draw another.",
  args = { { id = "card", from = in_hand } },
  run = function(state, id)
    state.hand:discard(id)
    state.hand:draw()
    judge(state, game:get("cards", id), 1)
  end,
})

game:move({
  id = "improvise",
  help = "Answer with the top card of the deck, for twice the cheers. `bag` shows what is left.",
  run = function(state)
    judge(state, top_of(state.deck), 2)
  end,
})

game:on("prompt", function(state)
  say("{cheers} cheers, {strings} strings, {2} cards. Beat {tune} with {hand}", state, #state.deck)
end)

game:metric({
  id = "cheers",
  value = function(state)
    return state.cheers
  end,
})
