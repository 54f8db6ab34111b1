local function spelled(word)
  local game = play("drowword", { narrator = false })
  return game:send("join Mab stealer", "next tiles TREASONEAI", "charm", word, "no")
end

test("seven letters are a full success", function()
  local game = spelled("treason")
  expect(game.band, "success")
  expect(game.view.drow.Mab.hold, 2)
end)

test("six are still a mixed one", function()
  expect(spelled("reason").band, "mixed_hold")
end)
