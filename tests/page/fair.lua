-- A game with one of everything that the page draws or asks for.

local fair =
  sporran.game({ id = "fair", name = "The Fair", help = "Try every stall.", credit = "Made for these tests." })

fair:state({ tickets = 0 })
fair:ending({ id = "closing_time", text = "The lamps go out." })

fair:on("start", function(state)
  state.cards = sporran.bag({ "Ace of Spades", "10 of Hearts", "Queen of Diamonds" })
  state.fortunes = sporran.bag({ "The Fool", "The Hanged Man of the Marshes", "The Tower" })
end)

fair:on("sheet", function(state)
  show("heading", "Pockets")
  show_track("Tickets", state.tickets, 5)
  show_clock("Dusk", 4, 6)
end)

local function stall(id, args, run)
  fair:command({ id = id, help = "Try it.", args = args, run = run })
end

stall("buy", { { id = "tickets", kind = "number", min = 2, max = 9, text = "How many?" } }, function(state, tickets)
  state.tickets = math.min(5, tickets)
  say("You buy {} tickets.", tickets)
end)

stall("order", {
  { id = "name", kind = "name", text = "Who is it for?" },
  { id = "toppings", from = { "jam", "brown sauce", "salt" }, count = 2, text = "What does {} want on it?" },
  { id = "remark", kind = "text", optional = true, text = "Anything else?" },
}, function(_, name, toppings, remark)
  say("{} gets {}: {}", name, toppings, remark or "no more")
end)

stall("ride", {
  { id = "ride", from = { "carousel", "dodgems" } },
  {
    id = "mount",
    from = function(_, ride)
      return ride == "carousel" and { "horse", "swan" } or { "red", "blue" }
    end,
  },
}, function(_, _, mount)
  say("You take the {}.", mount)
end)

stall("shy", {}, function()
  local nuts = { { id = "nut", name = "A small nut" }, { id = "nut", name = "A large nut" } }
  say("You aim at: {}.", ask({ id = "nut", text = "Which one?", from = nuts, roll = true }))
  say(confirm("keep", "Keep it?") and "Kept." or "Given back.")
  say("Called {}.", ask({ id = "pet", text = "What do you call it?", kind = "word", optional = true }) or "nothing")
end)

stall("write", {}, function()
  say("{}", ask({ id = "diary", text = "How was your day?", kind = "paragraphs" }))
end)

stall("fortune", {}, function(state)
  state.cards:draw(3)
  state.fortunes:draw(3)
end)

stall("juggle", {}, function()
  roll("1d4+1d8+1d10+1d12+2d20kh1", "Clubs", 2, "practice")
  roll("4dF", "Fate")
  roll_pool("3d6", "Pool")
end)

fair:command({
  id = "stroll",
  run = function()
    say("You stroll past {} stalls.", roll("2d6"))
  end,
})

fair:move({
  id = "hoopla",
  help = "Throw a hoop.",
  when = function(state)
    return state.tickets > 0, "It costs a ticket."
  end,
  run = function()
    outcome(roll("1d4") == 1 and "win" or "miss")
  end,
})

fair:move({
  id = "go_home",
  run = function()
    finish("closing_time")
  end,
})
