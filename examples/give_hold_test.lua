local function two_drow()
  return play("drowword", { narrator = false }):send("join Mab stealer", "join Tam charmer")
end

test("Hold passes to a friend, and no tile is drawn", function()
  local game = two_drow():send("next tiles Q", "Mab steal", "lend Tam")
  expect({ game.view.drow.Mab.hold, game.view.drow.Tam.hold, #game.view.bag }, { 0, 2, 100 })
end)

test("it takes some Hold, and somebody else", function()
  local game = two_drow()
  expect_text(game:refused("Mab lend Tam"), "no Hold")
  game:send("next tiles Q", "Mab steal")
  expect_text(game:refused("lend Mab"), "not a choice")
end)

test("the game's bots lend only when they can", function()
  local game = play("drowword", { narrator = false, dawn_at = 70 }):send("auto all plain")
  expect(game.ending, "daybreak")
end)
