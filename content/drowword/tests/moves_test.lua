local function night()
  return play("drowword", { narrator = false }):send("join Ash stealer")
end

test("the bag is the English hundred: 187 points and two blanks", function()
  local game = night()
  expect(#game.view.bag, 100)
  expect(game:get("state.bag:total()"), 187)
  expect(game:get("state.bag:count('?')"), 2)
end)

for _, case in ipairs({
  { tiles = "Q", band = "success", hold = 2, left = 100 },
  { tiles = "JD", band = "success", hold = 2, left = 100 },
  { tiles = "KFA", band = "mixed_hold", hold = 1, left = 100 },
  { tiles = "BCMA", band = "mixed_hold", hold = 1, left = 100 },
  { tiles = "DDDDG", band = "mixed_discard", hold = 0, left = 99 },
  { tiles = "AEIOUK", band = "mixed_discard", hold = 0, left = 99 },
  { tiles = "AEIOUNF", band = "failure", hold = 0, left = 98 },
  { tiles = "AAAAEEEEII", band = "failure", hold = 0, left = 98 },
}) do
  test(("%s is %s, with its Hold and its discards"):format(case.tiles, case.band), function()
    local game = night():send("next tiles " .. case.tiles, "mischief")
    if game.question then
      game:send("/skip")
    end
    expect({ game.band, game.view.drow.Ash.hold, #game.view.bag }, { case.band, case.hold, case.left })
  end)
end

test("a blank scores nothing and counts as a tile", function()
  expect(night():send("next tiles ??Q", "mischief").band, "mixed_hold")
end)

test("discards come from the tiles just drawn", function()
  local game = night():send("next tiles DDDDG", "mischief")
  expect(game:get("state.bag:count('D') + state.bag:count('G')"), 6)
end)

for type, talent in pairs({ charmer = "charm", deceiver = "deceive", stealer = "steal", vanisher = "vanish" }) do
  test(("a %s is 2 ahead on %s, and on nothing else"):format(type, talent), function()
    for _, move in ipairs({ "charm", "deceive", "steal", "vanish", "mischief" }) do
      local game = play("drowword", { narrator = false }):send("join Ash " .. type, "next tiles FHK", move)
      expect(game.band, move == talent and "success" or "mixed_hold")
    end
  end)
end

test("Hold stacks with the talent, and is spent whole", function()
  local game = night():send("next tiles Q", "mischief", "next tiles AEIOD", "steal")
  expect_text(game.text, "Target 6")
  expect({ game.band, game.view.drow.Ash.hold }, { "mixed_discard", 0 })
end)

test("Hold belongs to one Drow, and anyone may act next", function()
  local game = night():send("next tiles Q", "mischief", "join Bryn charmer", "next tiles FHK", "mischief")
  expect({ game.view.drow.Ash.hold, game.view.drow.Bryn.hold }, { 2, 1 })
  expect(game:send("next tiles FH", "Ash mischief").band, "success")
  expect(game.view.up, "Ash")
end)

test("the target never falls below 1", function()
  expect_text(night():send("gm set hold 30", "next tiles A", "steal").text, "Target 1")
end)

test("a GM sets Hold by either name", function()
  local game = night():send("join Bryn charmer", "gm set hold 2", "gm set drow.ash.hold 3")
  expect({ game.view.drow.Ash.hold, game.view.drow.Bryn.hold }, { 3, 2 })
  expect_text(game:refused("gm set hold lots"), "whole number")
  expect_text(game:refused("gm set drow.Nobody.hold 1"), "no value")
end)

test("the odds from a full bag are exact", function()
  expect(night():send("odds mischief").events[1].outcomes, {
    success = "5/99",
    mixed_hold = "2096077/11763675",
    mixed_discard = "400504547/1192052400",
    failure = "172980239/397350800",
  })
  expect(night():send("odds steal").events[1].outcomes.success, "151/1650")
  expect(night():send("gm set hold 1"):send("odds charm").events[1].outcomes.success, "2/25")
end)

test("the rules are told from the lists, and ours are flagged", function()
  local text = night():send("rules").text
  expect_text(text, "5-6 tiles: Mixed success (narrow), discard 1.")
  expect_text(text, "The narrator (house rule")
  expect_text(text, "A shorter night (house rule")
end)

test("hold_of reads the Hold of any Drow, or of whoever is up", function()
  local game = play("drowword", { narrator = "off" })
  expect(game:get("game.hold_of(state)"), 0)
  game:send("join Ann stealer", "join Bob charmer", "gm set drow.Ann.hold 3", "next tiles Q", "Bob charm")
  expect(game:get("{ game.hold_of(state), game.hold_of(state, state.drow[1]) }"), { 2, 3 })
end)
