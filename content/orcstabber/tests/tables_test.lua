local function each_d66(run)
  for tens = 1, 6 do
    for ones = 1, 6 do
      run(tens .. " " .. ones)
    end
  end
end

-- Something of everything, so that any gain or loss shows.
local function equipped()
  local game = play("orcstabber"):send("next dice 4", "join Bob noble college")
  return game:send("gm set harm 2", "gm set unfed 1", "gm give crown")
end

local function sheet_of(game)
  local view = game.view
  local numbers = { view.harm, view.rations, view.wealth, view.armor, view.arrows, view.forward, view.unfed }
  return table.concat(numbers, " ") .. table.concat(view.loot, " ") .. table.concat(view.orcs, " ")
end

test("every chamber can be entered, and each band of its one thing changes the sheet", function()
  local game, seen = equipped(), {}
  each_d66(function(faces)
    game:send("next dice " .. faces .. " 1 1 1 1 1", "go")
    expect(seen[game.view.chamber], nil)
    seen[game.view.chamber] = true
    expect_text(game.text, "You could `try` to " .. game:get("state.chamber.try"))
    local before = sheet_of(game:send("gm set forward 0"))
    for band, dice in pairs({ success = "6 6", mixed = "4 4", failure = "1 1" }) do
      game:send("next dice " .. dice, "try")
      expect({ faces, game.band, sheet_of(game) ~= before }, { faces, band, true })
      expect_text(game.text, game:get("state.chamber." .. band .. ".text"))
      game:send("undo", "next clear")
    end
    game:send("undo", "undo", "next clear")
  end)
end)

test("every piece of Loot is carried at its value, or acts at once", function()
  local game, total = equipped(), 0
  local plain = sheet_of(game:send("next dice 1 1 1 1 1 1 1", "go"))
  each_d66(function(faces)
    game:send("undo", "next clear", "next dice 1 1 1 1 1 1 5 " .. faces, "go")
    expect({ faces, sheet_of(game) ~= plain }, { faces, true })
    local gained = game.view.wealth - 32
    expect(gained, game.view.loot[2] and game:get("state.loot[2].wealth") or 0)
    total = total + gained
  end)
  expect(total, 73)
end)

test("Loot that acts at once is not carried", function()
  for item, wanted in pairs({
    lunch = { "rations", 4 },
    biscuit = { "rations", 5 },
    helmet = { "armor", 1 },
    bow = { "arrows", 2 },
    box = { "harm", 3 },
    review = { "forward", 1 },
  }) do
    local view = equipped():send("gm give " .. item).view
    expect({ view[wanted[1]], view.loot }, { wanted[2], { "crown" } })
  end
end)

test("the medicine heals once, and is not wasted on the unhurt", function()
  local game = equipped():send("gm give poultice", "use poultice")
  expect({ game.view.harm, game.view.loot, game.view.wealth }, { 1, { "crown" }, 32 })
  expect_text(game:send("gm give poultice", "gm set harm 0"):refused("use poultice"), "of any use")
end)

test("the bell clears a chamber, and the slippers help to sneak while carried", function()
  expect(equipped():send("gm give bell", "gm set orcs elite", "use bell").view.orcs, {})
  local game = equipped():send("gm give slippers", "gm set orcs elite", "next dice 4 5", "sneak")
  expect(game.band, "success")
  expect(game:send("drop slippers", "gm set orcs elite", "next dice 4 5", "sneak").band, "mixed")
end)

test("charges count down, and a cursed item stays until the GM takes it", function()
  local game = equipped():send("gm give poultice", "lua state.loot[2].charges = 2; state.loot[1].cursed = true")
  expect(game:send("use poultice").view.loot, { "crown", "poultice" })
  expect(game:send("use poultice").view.loot, { "crown" })
  expect_text(game:refused("drop crown"), "cursed")
  expect(game:send("gm take crown").view.wealth, 20)
end)
