-- A game with a little of everything that the REPL shows.

local parlour = sporran.game({
  id = "parlour",
  name = "Parlour",
  help = "A game for trying the terminal.",
  credit = "Parlour was made for these tests.",
  opening = "greet",
})

parlour:option({ id = "seconds", default = 600, min = 0 })
parlour:option({
  id = "lamps",
  default = true,
  ask = "Are the lamps lit?",
  suggest = { { value = true, text = "Lit" }, { value = false, text = "Dark" } },
})
parlour:option({
  id = "candles",
  default = function(options)
    return options.lamps and 10 or 40
  end,
  min = 0,
  ask = "How many candles?",
  suggest = { { value = 10, text = "Few" }, { value = 40, text = "Many" } },
})

parlour:state({ score = 0 })
parlour:ending({ id = "bed", text = "Off to bed." })

parlour:on("start", function(state)
  state.tiles = sporran.bag({ { id = "A", value = 1, count = 20 }, { id = "Q", value = 10 } })
  state.deck = sporran.bag({ "The Fool", "The Hanged Man of the Marshes", "Bad\27[31m" })
end)

parlour:on("prompt", function(state)
  say("Score {}", state.score)
end)

local function command(id, run, when)
  parlour:command({ id = id, help = "Try it.", run = run, when = when })
end

local function seconds(state)
  return state.options.seconds
end

command("greet", function(state)
  say("Good evening. {} candles.", state.options.candles)
end)

command("score", function(state)
  state.score = state.score + 1
  say("You have scored {}.", state.score)
end)

command("bed", function()
  finish("bed")
end, function(state)
  return state.score > 0, "Score first."
end)

command("tiles", function(state)
  state.tiles:draw(10):discard("Q")
end)

command("cards", function(state)
  state.deck:draw(3)
end)

command("ramble", function()
  say(("The fire burns low and the talk goes round. "):rep(5))
end)

command("tea", function()
  local first, second =
    ask({ id = "with", text = "With what?", from = { "milk", "sugar", "lemon" }, count = 2, optional = true })
  say("Tea with {} and {}.", first or "nothing", second or "nothing")
end)

command("riddle", function()
  repeat
    local word, why = ask({ id = "word", text = "What am I?", kind = "text", optional = true, seconds = seconds })
    if not word then
      return say("No answer: {}.", why)
    elseif word == "wrong" then
      refuse("Not that.")
    end
    say("You said <{}>.", word)
  until confirm("sure", "Are you sure?")
end)

parlour:move({
  id = "toss",
  help = "Toss a die.",
  run = function()
    outcome(roll("1d4") == 1 and "rare" or "usual")
  end,
})
