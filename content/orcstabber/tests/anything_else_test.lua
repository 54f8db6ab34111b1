local NOBODY, ELITE = "1 1 1", "3 4 6"

local function meeting(orcs, background)
  local game = play("orcstabber"):send("next dice 3", "join Bob " .. (background or "noble") .. " green")
  return game:send("next dice 1 1 1 1 " .. orcs, "go")
end

test("Do Anything Else is a plain 2d6, at the entrance too", function()
  for dice, band in pairs({ ["3 3"] = "failure", ["3 4"] = "mixed", ["4 5"] = "mixed", ["5 5"] = "success" }) do
    expect(play("orcstabber"):send("join Bob noble green", "next dice " .. dice, "try to juggle").band, band)
  end
end)

test("the chamber's thing answers to a bare try or to its own words, once", function()
  for _, line in ipairs({ "try", "try to search under the chairs", "try the Chairs" }) do
    local game = meeting(NOBODY):send("next dice 6 6", line)
    expect({ game.view.wealth, game.view.tried }, { 24, true })
    expect(game:send("next dice 6 6", line, "story").view.wealth, 24)
  end
end)

test("only the first idea in a chamber can gain anything", function()
  local game = meeting(NOBODY):send("next dice 6 6 1 1", "try to dig", "loot")
  expect({ game.view.wealth, game.view.tried }, { 21, false })
  game:send("next dice 6 6", "try to dig")
  expect(game.question, nil)
  expect(game.view.wealth, 21)
end)

test("an idea's gain has a cost on 7-9", function()
  local view = meeting(ELITE):send("next dice 4 4", "try to negotiate", "clear", "ration").view
  expect({ view.orcs, view.rations }, { {}, 1 })
end)

test("a failed idea costs a Ration, the cheapest Loot or 1 Harm", function()
  for cost, wanted in pairs({ ration = { 1, 33, 0 }, loot = { 2, 32, 0 }, harm = { 2, 33, 1 } }) do
    local view = meeting(NOBODY):send("gm give crown", "gm give medal", "next dice 1 1", "try to fly", cost).view
    expect({ view.rations, view.wealth, view.harm }, wanted)
  end
end)

test("a loss that you cannot cover is taken as Harm", function()
  expect(meeting(NOBODY):send("gm set rations 0", "next dice 1 1", "try").view.harm, 1)
end)

for _, move in ipairs({ "sneak", "flee" }) do
  test(move .. " is free on 10+, has a cost on 7-9, and takes the orc's Harm on 6-", function()
    local view = meeting(ELITE):send("next dice 5 5", move).view
    expect({ view.orcs, view.harm, view.rations }, { {}, 0, 2 })
    view = meeting(ELITE):send("next dice 3 4", move, "ration").view
    expect({ view.orcs, view.harm, view.rations }, { {}, 0, 1 })
    view = meeting(ELITE):send("next dice 3 3", move).view
    expect({ view.orcs, view.harm }, { { "elite" }, 2 })
  end)
end

test("a stab closes sneak for that chamber, and leaves flee open", function()
  local game = meeting(ELITE):send("next dice 1 1", "stab")
  expect_text(game:refused("sneak"), "flee")
  game:send("next dice 6 6", "flee", "next dice 1 1 1 1 " .. ELITE, "go")
  expect(game:send("next dice 6 6", "sneak").band, "success")
end)

test("a thief has +1 to sneak and to nothing else", function()
  expect(meeting(ELITE, "thief"):send("next dice 4 5", "sneak").band, "success")
  expect(meeting(ELITE, "thief"):send("next dice 4 5", "flee").band, "mixed")
end)
