-- `go` rolls the chamber (2 dice), hunger (2), orcs (2), and then each orc's kind or the Loot die.

local function start()
  return play("orcstabber"):send("next dice 3", "join Bob thief college")
end

local function enter_empty(game, hunger)
  return game:send("next dice 1 1 " .. hunger .. " 1 1 1", "go")
end

test("the chamber is a d66, tens first", function()
  expect(start():send("next dice 1 2 1 1 1 1 1", "go").view.chamber, "lost_property")
end)

test("6- is no orc, 7-9 is one, and 10+ is two", function()
  for dice, orcs in pairs({
    ["3 3 1"] = {},
    ["3 4 1"] = { "child" },
    ["4 5 2"] = { "standard" },
    ["5 5 6 5"] = { "elite", "standard" },
  }) do
    expect(start():send("next dice 1 1 1 1 " .. dice, "go").view.orcs, orcs)
  end
end)

test("a chamber with no orc has one Loot on 5-6", function()
  expect(start():send("next dice 1 1 1 1 1 1 4", "go").view.loot, {})
  local view = start():send("next dice 1 1 1 1 1 1 5 1 1", "go").view
  expect({ view.loot, view.wealth }, { { "medal" }, 1 })
end)

test("hunger adds the chambers gone through without eating", function()
  local game = start()
  expect(enter_empty(game, "4 5").view.hunger, "fed")
  expect(enter_empty(game, "4 4").view.hunger, "fed")
  expect(enter_empty(game, "4 4").view.hunger, "hungry")
  expect(game.view.harm, 0)
end)

test("each further 10+ is Starving and 1 Harm, until death", function()
  local game = enter_empty(start(), "5 5")
  expect(enter_empty(game, "4 4").view.hunger, "hungry")
  expect(enter_empty(game, "4 4").view.hunger, "starving")
  for harm = 2, 6 do
    expect(enter_empty(game, "6 6").view.harm, harm)
  end
  expect(game:send("next dice 1 1 6 6", "go").ending, "killed")
  expect_text(game.text, "killed by hunger")
end)

test("hunger is -1 to actions, and never more", function()
  local game = enter_empty(enter_empty(start(), "6 6"), "6 6")
  expect(game:send("next dice 5 6", "try to whistle", "story").band, "success")
  expect(game:send("next dice 5 5", "try to hum").band, "mixed")
end)

test("eating spends a Ration, ends hunger, resets the count and heals nothing", function()
  local game = enter_empty(enter_empty(start(), "6 6"), "6 6"):send("eat")
  expect({ game.view.rations, game.view.hunger, game.view.harm }, { 1, "fed", 1 })
  expect(enter_empty(game, "4 5").view.hunger, "fed")
  expect_text(game:send("eat"):refused("eat"), "no Rations")
end)

test("a hostile orc bars eating, going on and leaving, and a child does not", function()
  local game = start():send("next dice 1 1 1 1 5 5 1 2", "go")
  for _, command in ipairs({ "eat", "go", "leave" }) do
    expect_text(game:refused(command), "orc in the way")
  end
  game = start():send("next dice 1 1 1 1 3 4 1", "go", "eat")
  expect(enter_empty(game, "1 1").view.orcs, {})
end)

test("on leaving, lifespan is Harm + 1 and Wealth sets the living", function()
  for harm, case in ipairs({ { 9, 1 }, { 10, 2 }, { 19, 2 }, { 20, 3 }, { 29, 3 }, { 30, 4 } }) do
    local game = start():send("gm set harm " .. harm, "gm set wealth " .. case[1], "leave")
    expect({ game.ending, game.view.lifespan, game.view.living }, { "left", harm + 1, case[2] })
    expect(game.text:find("They find you") ~= nil, harm == 6)
  end
  expect(start():send("leave").view.lifespan, 1)
end)

test("the sheet crosses off Harm and says what leaving would mean", function()
  local text = start():send("gm set harm 1", "gm set wealth 17", "sheet").text
  expect_text(text, "[x] You will see a hundred\n[ ] You will die old, in bed")
  expect_text(text, "You will die old, in bed, and 17 Wealth buys a rented room")
  expect_text(text, "3 more would buy a pleasant house")
end)
