local function thief(...)
  return play("orcstabber"):send("join Bob thief college", ...)
end

local function carrying(purse, ...)
  local game = thief("gm set wealth " .. purse)
  for _, worth in ipairs({ ... }) do
    game:send(("lua game.give(state, { id = 'gem%d', wealth = %d })"):format(worth, worth))
  end
  return game
end

local function after_spending(game, price)
  local view = game:send(("lua game.spend(state, %d)"):format(price)).view
  return { view.wealth, game:get("game.purse(state)"), view.loot }
end

local function error_of(game, call)
  return game:send("lua state.why = select(2, pcall(function() " .. call .. " end))"):get("state.why")
end

test("apply names a misspelt effect", function()
  local game = thief()
  expect_text(error_of(game, "game.apply(state, { heal = 1, ration = 1 })"), 'Did you mean "rations"?')
  expect_text(error_of(game, "game.apply(state, { armour = 1 })"), 'Did you mean "armor"?')
  expect(game:send("lua game.apply(state, { armor = 1, meal = false })").view.armor, 1)
end)

test("spending takes from the purse first", function()
  expect(after_spending(carrying(5, 3), 5), { 3, 0, { "gem3" } })
end)

test("then it sells the cheapest piece that covers the rest, and keeps the change", function()
  expect(after_spending(carrying(1, 1, 9, 4), 4), { 11, 1, { "gem1", "gem9" } })
end)

test("if no one piece does, the dearest goes first", function()
  expect(after_spending(carrying(0, 0, 1, 2, 4), 5), { 2, 0, { "gem0", "gem2" } })
end)

test("a price beyond the champion's means is refused, and cursed Loot is no means", function()
  local game = carrying(1, 2, 9):send("lua state.loot[2].cursed = true")
  expect_text(game:refused("lua game.spend(state, 4)"), "can raise only 3")
  expect_text(error_of(game, "game.spend(state, -1)"), "0 or more")
  expect(after_spending(game, 3), { 9, 0, { "gem9" } })
end)

test("Wealth already lost is not spent twice", function()
  local game = carrying(0, 2, 3):send("lua game.apply(state, { wealth = -2 })")
  expect_text(game:refused("lua game.spend(state, 4)"), "can raise only 3")
  expect(after_spending(game, 3), { 0, 0, {} })
end)

test("dropping a cursed item among others names the curse", function()
  local game = carrying(0, 2, 3):send("lua state.loot[1].cursed = true")
  expect_text(game:refused("drop gem2"), "cursed, and stays: gem2")
  expect(game:send("drop gem3").view.loot, { "gem2" })
end)

test("a word of its name is enough to drop or use an item", function()
  local game = thief("gm set orcs elite", "gm give mug", "gm give bell", "gm give medal")
  expect(game:send("drop dad", "use handbell").view.loot, { "medal" })
end)
