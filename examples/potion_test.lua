local function with_potion()
  return play("orcstabber"):send("join Hob farmer duty", "gm give potion")
end

test("it heals three times, and is gone", function()
  local game = with_potion():send("gm set harm 5", "use potion", "use potion")
  expect({ game.view.harm, game.view.loot }, { 3, { "potion" } })
  game:send("use potion")
  expect({ game.view.harm, game.view.loot }, { 2, {} })
end)

test("it cannot be wasted", function()
  expect_text(with_potion():refused("use potion"), "of any use")
end)
