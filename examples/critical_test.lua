local function stabbing(dice)
  return play("orcstabber"):send("join Hob farmer green", "gm set orcs standard", "next dice " .. dice .. " 1")
end

test("two sixes are a critical, even at a penalty", function()
  local game = stabbing("6 6"):send("gm bonus -9", "stab", "no_harm")
  expect({ game.band, game.view.forward }, { "critical", 2 })
end)

test("a 12 with modifiers is not", function()
  expect(stabbing("5 4"):send("stab", "no_harm").band, "success")
end)

test("odds counts it", function()
  expect(stabbing("1 1"):send("odds stab").events[1].outcomes.critical, "1/36")
end)
