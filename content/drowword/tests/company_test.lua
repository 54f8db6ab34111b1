local function pair()
  return play("drowword", { narrator = false }):send("join Ash stealer", "take a good spoon 2", "join Bo charmer")
end

test("the game suggests whoever has waited longest, and holds nobody to it", function()
  local game = pair():send("join Cai vanisher")
  expect(game.view.next, "Ash")
  expect(game:send("next tiles Q", "Ash steal").view.next, "Bo")
  expect(game:send("next tiles Q", "Cai steal", "next tiles Q", "Ash steal").view.next, "Bo")
  expect(game:send("next tiles Q", "Bo steal").view.next, "Cai")
  expect(play("drowword"):send("join Ash stealer").view.next, nil)
end)

test("a treasure or a performer can be handed over", function()
  local game = pair():send("Ash give Bo spoon", "beguile the piper", "give Bo piper")
  local ash, bo = game.view.drow.Ash, game.view.drow.Bo
  expect({ ash.sack, ash.following, bo.sack[1].name, bo.following }, { {}, {}, "a good spoon", { "the piper" } })
  expect_text(game:refused("Ash give Bo spoon"), "nothing to give")
end)

test("a renamed Drow keeps Hold and sack", function()
  local game = pair():send("next tiles Q", "Ash steal", "rename Mab")
  expect({ game.view.drow.Ash, game.view.drow.Mab.hold, #game.view.drow.Mab.sack }, { nil, 2, 1 })
  expect_text(game:refused("rename bo"), "already playing")
end)

test("a Drow who leaves hands on any performer, and can come back to their sack", function()
  local game = pair():send("Ash beguile the piper", "leave")
  expect({ game.view.drow.Ash, game.view.up, game.view.drow.Bo.following }, { nil, "Bo", { "the piper" } })
  expect_text(game:refused("leave"), "No other Drow")
  expect(game:send("home", "nightfall", "join Ash vanisher").view.drow.Ash.sack[1].name, "a good spoon")
end)

test("a performer on the road goes home with whoever has them now", function()
  local game = play("drowword"):send("join Ash charmer", "join Bo charmer", "lua state.tale.scenes = 3")
  game:send(
    "lua state.tale.scene.is_off_guard = true",
    "next tiles Q",
    "mischief",
    "next tiles Q",
    "Ash charm",
    "leave"
  )
  while game.view.scene.kind == "road" do
    game:send("next tiles Q", "vanish")
  end
  expect(#game.view.drow.Bo.performers, 1)
end)

test("the GM gives to and takes from the Drow who is named", function()
  local game = pair():send("gm give Ash teeth", "gm take ash's a good spoon", "gm give Bo ash bucket 3")
  expect(game.view.drow.Ash.sack, { { name = "teeth", beauty = 1 } })
  expect({ game.view.drow.Bo.sack, game.view.up }, { { { name = "ash bucket", beauty = 3 } }, "Bo" })
  expect(game:send("gm give Ash", "a pin 2").view.drow.Ash.sack[2], { name = "a pin", beauty = 2 })
end)

test("a bot plays the Drow who have joined, and brings its own only to an empty table", function()
  for _, bot in ipairs({ "plain", "speller", "canny", "stubborn" }) do
    local game = play("drowword"):send("join Ash charmer", "auto 6 " .. bot)
    expect({ game:get("#state.drow"), game:get("state.moves") > 3 }, { 1, true })
    expect(play("drowword"):send("auto 6 " .. bot):get("#state.drow"), 4)
  end
end)

test("a player's words for a Move are told as a sentence", function()
  for line, told in pairs({
    ["steal the spoon"] = "Bo tries to steal the spoon.",
    ["charm Mansie"] = "Bo tries to charm Mansie.",
    ["vanish I hold my breath!"] = "Bo tries Vanish: I hold my breath!",
  }) do
    expect(pair():send("next tiles Q"):send(line).events[1].text, told)
  end
end)

test("the GM's other commands can name a Drow too, and a ruling waits for them", function()
  local game = pair():send("gm set Ash hold 3", "gm ash give a pin", "gm bonus Ash 2 luck", "gm Ash force mixed_hold")
  expect_text(game.text, "Ash's next move will be: Mixed success.")
  expect({ game.view.drow.Ash.hold, #game.view.drow.Ash.sack, game.view.up }, { 3, 2, "Bo" })
  expect_text(game:send("next tiles Q", "mischief").text, "Target 10.")
  expect(game.band, "success")
  expect_text(game:send("Ash rename Mab", "next tiles Q", "mischief").text, "less 2 for luck")
  expect(game.band, "mixed_hold")
  expect(game:send("next tiles Q", "mischief").band, "success")
end)

test("questions are put to whoever moved", function()
  local game = pair():send("next tiles STONERAILU", "Ash mischief")
  for _, answer in ipairs({ "tsoner", "yes", "no" }) do
    expect(game.question.who, { "Ash" })
    game:send(answer)
  end
end)

test("players read no gaps and no ids", function()
  local game = pair():send("table hazards list", "next row road_costs admirer", "table road_costs")
  expect_text(game.text, "Somebody has an admirer")
  expect(game.text:find("{"), nil)
  expect(game:send("next tiles STONERAILU", "mischief", "tsoner"):refused("perhaps"):find("_"), nil)
end)
