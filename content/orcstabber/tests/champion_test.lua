test("Rations are 1d6-1, and each background adds its own", function()
  for background, wanted in pairs({
    farmer = { 5, 0, 0, 0 },
    ratcatcher = { 4, 0, 0, 0 },
    hunter = { 3, 3, 0, 0 },
    thief = { 3, 0, 0, 0 },
    guard = { 3, 0, 1, 0 },
    noble = { 3, 0, 0, 20 },
  }) do
    local view = play("orcstabber"):send("next dice 4", "join Bob " .. background .. " college").view
    expect({ view.rations, view.arrows, view.armor, view.wealth }, wanted)
    expect({ view.harm, view.hunger, view.orcs }, { 0, "fed", {} })
  end
end)

test("the motive sets Stab", function()
  for motive, stab in pairs({ college = 0, elf = 1, forced = 1, father = 2, duty = 2, green = 3 }) do
    expect(play("orcstabber"):send("join Bob thief " .. motive).view.stab, stab)
  end
end)

test("background, motive and Rations are rolled in that order", function()
  local view = play("orcstabber"):send("next dice 5 2 1", "join Bob roll roll").view
  expect({ view.background, view.motive, view.rations }, { "guard", "elf", 0 })
end)

test("what is left out is asked for", function()
  local game = play("orcstabber")
  expect(game:send("join").question.id, "name")
  expect(game:send("Sir Bob").question.id, "background")
  expect(game:send("noble").question.id, "motive")
  expect(game:send("green").view.name, "Sir Bob")
end)

test("there is one champion, and nothing to do without one", function()
  local game = play("orcstabber")
  for _, command in ipairs({ "go", "stab", "shoot", "try", "sneak", "flee", "eat", "leave", "gm set harm 7" }) do
    expect_text(game:refused(command), "no champion")
  end
  expect_text(game:send("join Bob thief elf"):refused("join Al thief elf"), "one champion")
end)
