local function night(options)
  options = options or {}
  options.narrator = false
  return play("drowword", options):send("join Ash stealer")
end

local function with_only(kept)
  local game = night()
  local others = game.view.bag
  for tile in kept:gmatch(".") do
    others = others:gsub(tile, "", 1)
  end
  return game:send("gm remove " .. others)
end

test("dawn comes when the six best tiles make under 10", function()
  expect(with_only("AAAAAAAAAEEEEEEEEEEEE"):send("mischief", "/skip").ending, "daybreak")
  expect(with_only("AAAAAAAAAK"):send("gm set hold 5", "next tiles K", "mischief").ending, nil)
end)

test("dawn comes at once when a GM leaves too little for a Move", function()
  expect(with_only("").ending, "daybreak")
  expect(with_only("JA").ending, "daybreak")
  expect(with_only("JD").ending, nil)
end)

test("dawn comes when under five tiles are left", function()
  expect(with_only("QAEI"):send("next tiles Q", "mischief").ending, "daybreak")
  expect(with_only("QAEIO"):send("next tiles Q", "mischief").ending, nil)
end)

test("dawn comes when the four cheapest tiles make 9", function()
  expect(with_only("QDDDBZ"):send("next tiles Q", "mischief").ending, "daybreak")
  expect(with_only("QDDDDZ"):send("next tiles Q", "mischief").ending, nil)
end)

test("dawn_at ends the night once the Move has fully resolved", function()
  local game = night({ dawn_at = 98 }):send("next tiles DDDDG", "mischief")
  expect({ game.view.to_dawn, game.ending }, { 1 })
  expect(game:send("next tiles STONERAILU", "mischief").ending, nil)
  expect(game:send("stone", "no").ending, "daybreak")
end)

test("dawn_at is 0 with the narrator off, and 50 with it on", function()
  expect(night():get("state.options.dawn_at"), 0)
  expect(play("drowword"):get("state.options.dawn_at"), 50)
end)

test("with no dawn_at, the way to dawn is reckoned from the cheap tiles", function()
  expect(with_only("AADDDBQZ").view.to_dawn, 2)
end)

test("a treasure is recorded with its beauty, which is asked for if left out", function()
  local game = night():send("take the good spoon 2", "take a comb", "4", "ordinary")
  expect(game.view.drow.Ash.sack, { { name = "the good spoon", beauty = 2 }, { name = "a comb", beauty = 4 } })
  expect_text(game:refused("take a crown 9"), "1 to 5")
end)

test("a huge thing takes a Mischief Move", function()
  local game = night():send("take the bell 4 huge", "next tiles Q", "steal")
  expect(game.view.drow.Ash.sack, {})
  expect(game:send("next tiles Z", "mischief").view.drow.Ash.sack, { { name = "the bell", beauty = 4 } })
  game = night():send("take the bell huge 4", "next tiles STONERAILU", "mischief", "/skip")
  expect({ game.view.drow.Ash.sack, game.view.drow.Ash.heaving }, { {} })
end)

test("a living thing dies in the sack, once that is confirmed", function()
  local game = night():send("take a hen 1 living", "no")
  expect(game.view.drow.Ash.sack, {})
  expect(game:send("take a hen 1 living", "yes").view.drow.Ash.sack, { { name = "a hen", beauty = 1, dead = true } })
end)

test("a thing can be both huge and living, in any order", function()
  for _, words in ipairs({ "living huge 4", "4 huge living", "huge 4 living", "4, huge and living" }) do
    local game = night():send("take a cow " .. words)
    expect(game.question.id, "kill")
    local ash = game:send("yes").view.drow.Ash
    expect({ ash.sack, ash.heaving }, { {}, "a cow" })
    expect(game:send("next tiles Z", "mischief").view.drow.Ash.sack, { { name = "a cow", beauty = 4, dead = true } })
  end
  expect(night():send("take a cow", "4", "both", "no").view.drow.Ash.heaving, nil)
end)

test("a huge performer follows until the sack has gone round", function()
  local game = night():send("beguile the giant", "take the giant 2 huge", "yes")
  expect(game.view.drow.Ash.following, { "the giant" })
  expect(game:send("next tiles Z", "mischief").view.drow.Ash.following, {})
end)

test("a performer in the sack is no performer", function()
  local game = night():send("beguile the fiddler", "take the fiddler 1", "yes", "home")
  expect(game.view.drow.Ash.performers, {})
end)

test("beauty decides, and a tie is shared", function()
  local game = night():send("take a ring 3", "join Bryn charmer", "take a cup 2", "join Cora vanisher")
  local drow = game:send("take a pin 1", "take a key 2", "home").view.drow
  expect({ game.ending, game.question }, { "home" })
  expect({ drow.Ash.favourite, drow.Bryn.favourite, drow.Cora.favourite }, { true, false, true })
end)

test("a performer beats any haul", function()
  local drow = night():send("take a crown 5", "join Bryn charmer", "beguile the fiddler", "home").view.drow
  expect({ drow.Ash.favourite, drow.Bryn.favourite, drow.Bryn.performers }, { false, true, { "the fiddler" } })
end)

test("only a performer who is home before dawn counts", function()
  local ash = night():send("beguile the fiddler", "lead", "beguile the piper", "gm dawn").view.drow.Ash
  expect({ ash.performers, ash.following }, { { "the fiddler" }, {} })
end)

test("the sun turns Drow to stone until nightfall, and they keep their sacks", function()
  local game = night():send("take a ring 3", "gm dawn")
  expect({ game.view.drow.Ash.stone, game.view.drow.Ash.favourite }, { true, false })
  game:refused("steal")
  local ash = game:send("nightfall").view.drow.Ash
  expect({ ash.stone, #ash.sack, #ash.hoard }, { false, 1, 0 })
end)

test("the next night has a full bag and no Hold, and hoards stay", function()
  local game = night():send("take a ring 3", "gm remove AEI", "next tiles Q", "steal", "home", "nightfall")
  local ash = game.view.drow.Ash
  expect({ game.view.night, #game.view.bag, ash.hold, ash.sack }, { 2, 100, 0, {} })
  expect(ash.hoard, { { name = "a ring", beauty = 3 } })
end)

test("a GM gives and takes", function()
  local game = night():send("gm give a ring 3", "gm give a pin", "gm take A Ring")
  expect(game.view.drow.Ash.sack, { { name = "a pin", beauty = 1 } })
  expect_text(game:refused("gm take a ring"), "The sack holds a pin")
end)
