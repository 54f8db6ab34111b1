local function stabbing(dice)
  return play("orcstabber"):send("join Hob farmer college", "gm set orcs standard", "next dice " .. dice, "stab")
end

test("7-9 offers five picks, and the helmet takes the blow", function()
  local game = stabbing("3 4  1")
  expect(#game.question.options, 5)
  expect(game:send("armor").view.harm, 0)
end)

test("two picks can include it", function()
  local game = stabbing("5 5  1"):send("two_picks", "armor less_harm")
  expect({ game.view.armor, game.view.harm }, { 1, 0 })
end)
