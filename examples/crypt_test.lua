test("the coffer holds something from the crypt", function()
  local game = play("orcstabber"):send("join Hob farmer duty")
  -- Chamber 11, no hunger, no orcs, one Loot, and then a 6 in the crypt.
  game:send("next row loot coffer", "next dice 1 1  1 1  1 1  6  6", "go")
  expect_text(game.text, "A stone coffer: A dented crown")
  expect(game.view.wealth, 10)
end)

test("the coffer is as likely as four of the 36", function()
  expect_text(play("orcstabber"):send("table loot list").text, "10.0%  A stone coffer")
end)
