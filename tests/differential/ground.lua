-- What every generated game is made from. Its moves are added below this.

local game = sporran.game({
  id = "made",
  actors = function(state)
    return state.crew
  end,
})

local SWORD, SHIELD = { name = "sword", harm = 2 }, { guard = 1 }
local GEAR = { SWORD, SHIELD, { name = "rope", knots = { 1, 2 } } }
local PIECES = { { id = "A", value = 1, count = 3 }, { id = "B", value = 2, count = 2 }, { id = "C", value = 3 } }

game:state({
  trace = 1,
  pack = {},
  marks = {},
  deep = { list = { 3, 1, 2 } },
  crew = { { name = "Ash" }, { name = "Bo" } },
})
game:option({ id = "length", default = 20 })
game:ending({ id = "over" })

---Everything that a rule sees goes into the trace, and the trace decides all that follows.
local function note(state, value)
  local number = type(value) == "number" and math.floor(value * 2)
    or type(value) == "string" and #value + value:byte()
    or value and 1
    or 0
  state.trace = (state.trace * 31 + number) % 1000003
end

local function is_odd(state)
  return state.trace % 2 == 1
end

local bands =
  game:bands({ id = "bands", { id = "low", from = 0 }, { id = "middle", from = 1 }, { id = "high", from = 2 } })
local tools =
  game:list({ id = "tools", { id = "saw", stats = { bite = 2 } }, { id = "awl" }, { id = "adze", when = is_odd } })
local omens = game:table({ id = "omens", repeats = false, "crow", "comet", "frog" })
game:table({ id = "gems", { text = "jet", worth = 1 }, { text = "opal", worth = "1d2" } })
local finds = game:table({
  id = "finds",
  die = "d4",
  { roll = "1-2", text = "dust" },
  { roll = 3, text = "a box", roll_on = "gems" },
  { roll = 4, text = "a key", when = is_odd },
})

local on_price = game:hook("price")
game:on("price", function(state, price)
  return is_odd(state) and price + 1 or nil
end)

game:on("start", function(state)
  state.bag, state.owed, state.actor = sporran.bag(PIECES), sporran.ledger(), state.crew[1]
  state.hand = state.bag:draw(0)
  bonus(5, "which lapses")
end)

game:on("after_move", function(state)
  if state.moves >= state.options.length then
    finish("over")
  end
end)

local TOOL = { id = "tool", from = tools }
local PAIR = { id = "pair", from = { "left", "right", "centre" }, count = 2 }
local STAKE = { id = "stake", kind = "number", min = 1, max = 3 }
local ANSWERS = { tool = "awl", pair = "right left", stake = "2", sure = "yes", vote = "no" }
game.answers_as_typed = " tool=awl pair=right,left stake=2 sure=yes vote=no vote=no"

function game.answer_for(_, id)
  return ANSWERS[id]
end

function game.command_for(state)
  local move = game:get("moves")[state.trace % 3 + 1]
  return (not move.when or move.when(state)) and move.id or "m0"
end

game:bot({ id = "steady", play = game.command_for, answers = ANSWERS })
