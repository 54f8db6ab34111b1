local function entering(depth)
  local game = play("orcstabber"):send("join Hob farmer green", "gm set depth " .. depth - 1)
  return game:send("next dice 1 1  1 1  1 1", "go")
end

test("she is in the tenth chamber, and no other", function()
  expect(entering(9).view.orcs, {})
  expect(entering(10).view.orcs, { "matriarch" })
  expect(entering(11).view.orcs, {})
end)

test("she takes three kills", function()
  local game = entering(10)
  for kill = 1, 3 do
    expect(game.view.orcs, { "matriarch" })
    expect(game:send("next dice 6 6", "stab", "no_harm").view.kills, kill == 3 and 1 or 0)
  end
end)
