-- A Stab rolls 2d6, and a kill then rolls the Loot die and a d66 for each piece.

local CHILD, STANDARD, ELITE, TWO = "3 4 1", "3 4 2", "3 4 6", "5 5 2 6"

local function facing(orcs, champion, options)
  local game = play("orcstabber", options)
  return game:send("next dice 1", "join Bob " .. (champion or "thief college"), "next dice 1 1 1 1 " .. orcs, "go")
end

test("on 6- the orc lives and deals its Harm", function()
  for orc, harm in pairs({ [CHILD] = 0, [STANDARD] = 1, [ELITE] = 2 }) do
    local game = facing(orc):send("next dice 3 3", "stab")
    expect({ game.band, game.view.harm, #game.view.orcs }, { "failure", harm, 1 })
  end
end)

test("Stab is added to the roll", function()
  expect(facing(STANDARD, "thief green"):send("next dice 2 2", "stab").question.id, "stab_mixed")
  expect(facing(STANDARD, "thief green"):send("next dice 3 4", "stab").question.id, "stab_success")
end)

test("each pick does what it says, and the orc's Harm comes unless one prevents it", function()
  for _, case in ipairs({
    { "4 5 1", { "ration" }, harm = 1, rations = 1 },
    { "3 4 1 1 1", { "loot" }, harm = 1, wealth = 1 },
    { "3 4 1", { "less_harm" } },
    { "3 4 1", { "forward" }, harm = 1, forward = 1 },
    { "5 5 1", { "no_harm" } },
    { "5 5 1 1 1 1 1", { "double_loot" }, harm = 1, wealth = 2 },
    { "5 5 1 1 1", { "two_picks", "ration loot" }, harm = 1, rations = 1, wealth = 1 },
  }) do
    local view = facing(STANDARD):send("next dice " .. case[1], "stab", table.unpack(case[2])).view
    for _, field in ipairs({ "harm", "rations", "wealth", "forward" }) do
      expect({ field, view[field] }, { field, case[field] or 0 })
    end
    expect(view.orcs, {})
  end
end)

test("the two picks must differ", function()
  local game = facing(STANDARD):send("next dice 5 5", "stab", "two_picks")
  expect(game.question.id, "stab_mixed")
  expect_text(game:refused("loot loot"), "different")
end)

test("a body has no Loot on 1-3, one on 4-5 and two on 6", function()
  for die, pieces in ipairs({ 0, 0, 0, 1, 1, 2 }) do
    expect(facing(STANDARD):send("next dice 5 5 " .. die .. " 1 1 1 1", "stab", "no_harm").view.wealth, pieces)
  end
end)

test("an elite has 1 more Loot, and a child is worth a Ration", function()
  local view = facing(ELITE):send("next dice 3 4 4 1 1 1 1", "stab", "less_harm").view
  expect({ view.harm, view.wealth }, { 1, 2 })
  view = facing(CHILD):send("next dice 3 4 1", "stab", "less_harm").view
  expect({ view.harm, view.rations }, { 0, 1 })
end)

test("the first orc is the target unless another is named, and only the target hits back", function()
  expect(facing(TWO):send("next dice 1 1", "stab").view.harm, 1)
  expect(facing(TWO):send("next dice 1 1", "stab elite").view.harm, 2)
  expect(facing(TWO):send("next dice 6 6 1 1 1", "stab 2", "no_harm").view.orcs, { "standard" })
  expect_text(facing(TWO):refused("stab 3"), "not a choice")
end)

test("+1 forward is spent on the next action, and does not pile up", function()
  local game = facing(TWO):send("next dice 3 4 1", "stab", "forward", "gm give review")
  expect(game.view.forward, 1)
  expect(game:send("next dice 1 1 ", "stab").view.forward, 0)
  game:send("gm give review", "next dice 3 3", "stab")
  expect(game.band, "mixed")
end)

test("each Armor absorbs 1 Harm after picks, and is spent", function()
  local view = facing(ELITE, "guard college"):send("next dice 1 1", "stab").view
  expect({ view.harm, view.armor }, { 1, 0 })
  view = facing(STANDARD, "guard college"):send("next dice 3 4 1", "stab", "less_harm").view
  expect({ view.harm, view.armor }, { 0, 1 })
  view = facing(STANDARD, "guard college"):send("gm give box").view
  expect({ view.harm, view.armor }, { 1, 1 })
end)

test("shooting spends an Arrow and draws no Harm", function()
  local game = facing(ELITE, "hunter college"):send("next dice 1 1 1 1", "shoot", "shoot")
  game:send("next dice 3 4 1 1 1", "shoot", "ration")
  expect({ game.view.harm, game.view.arrows, game.view.orcs }, { 0, 0, {} })
  expect_text(facing(ELITE):refused("shoot"), "no Arrows")
end)

test("the house rules can be switched", function()
  for rule, harm in pairs({ lasting = 0, off = 1 }) do
    local view = facing(STANDARD, "guard college", { armor_rule = rule }):send("next dice 1 1", "stab").view
    expect({ view.harm, view.armor }, { harm, 1 })
  end
  expect_text(facing(STANDARD, "hunter college", { shooting = false }):refused("shoot"), "is off")
end)

test("the seventh Harm kills, before any Loot", function()
  local game = facing(ELITE):send("gm set harm 6", "next dice 6 6 6", "stab", "double_loot")
  expect({ game.ending, game.view.harm, game.view.wealth }, { "killed", 7, 0 })
  expect(game.view.lifespan, nil)
  expect_text(game.text, "killed by an elite orc")
end)

test("an orc with several lives takes that many kills, and is searched once", function()
  local game = facing(STANDARD):send("lua state.orcs[1] = sporran.new(state.orcs[1], { lives = 2 })")
  game:send("next dice 6 6", "stab", "no_harm")
  expect({ game.view.orcs, game.view.kills, game.view.loot }, { { "standard" }, 0, {} })
  game:send("next dice 6 6 4 1 1", "stab", "no_harm")
  expect({ game.view.orcs, game.view.kills, game.view.loot }, { {}, 1, { "medal" } })
end)

test("a pick that can do nothing is marked", function()
  local function marked(game)
    local ids = {}
    for _, option in ipairs(game.question.options) do
      ids[#ids + 1] = (option.text:find("does nothing") or option.text:find("no use")) and option.id or nil
    end
    return ids
  end
  expect(marked(facing(STANDARD):send("next dice 5 5", "stab")), {})
  local game = facing(CHILD):send("next dice 5 5", "stab")
  expect(marked(game), { "no_harm" })
  expect(marked(game:send("two_picks")), { "less_harm" })
  expect(marked(facing(ELITE, "hunter college"):send("next dice 4 4", "shoot")), { "less_harm" })
  game = facing(STANDARD):send("gm set harm 6", "next dice 5 5", "stab")
  expect(marked(game), { "double_loot" })
  expect(marked(game:send("two_picks")), {})
  expect(marked(game:send("/undo", "next clear", "next dice 4 4", "stab")), { "ration", "loot", "forward" })
end)
