test("each high die is a find", function()
  local game = play("low_tide"):send("next dice 6 5 4", "search hold 3")
  expect({ game.band, game.view.silver }, { "haul", 8 })
end)

test("the rope saves one for each 4 or more", function()
  local game = play("low_tide"):send("next dice 1 2 3 3 4 3", "search cabin 4")
  expect({ game.band, game.view.silver, game:get("#state.crew") }, { "swept", -4, 5 })
  expect(play("low_tide"):send("next dice 1 2 3 3 4 4", "search cabin 4"):get("#state.crew"), 6)
end)

test("the sea rises after every second search", function()
  local game = play("low_tide")
  expect(game:send("search deck 1").view.sea, 0)
  expect(game:send("search deck 1").view.sea, 1)
end)

test("the silver decides the ending", function()
  expect(play("low_tide"):send("home").ending, "evicted")
  expect(play("low_tide"):send("next dice 6 6", "search cabin 2", "home").ending, "paid")
  expect(play("low_tide"):send("next dice 6 6 6 6 6", "search cabin 5", "home").ending, "laird")
  expect(play("low_tide"):send("next dice 1 1 1 2 2 2", "search cabin 6").ending, "drowned")
end)

test("the random bot plays to an ending", function()
  for seed = 1, 5 do
    expect(play("low_tide", { seed = seed }):send("auto all").ending ~= nil, true)
  end
end)
